export default function (component) {
  Outbox.connect(component);
}
