// What holds on every page.

const WANTED = "rankfilter.wanted";

// The second half of a double click would land on whatever the first half put in that place.
function ignoreSecondClick(event) {
  if (event.detail > 1 && event.target.closest?.("[data-testid^=stBaseButton]")) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
}

// The question is in no form, so that what was typed outlives a visit to another page.
function runOnEnter(event) {
  if (event.key !== "Enter" || event.isComposing || !event.target.closest?.(".st-key-question")) return;
  setTimeout(pressRun, 50);
}

// The button's code may load later than the field's.
function pressRun() {
  const button = document.querySelector(".st-key-ask button");
  if (button) button.click();
  else if (document.querySelector(".st-key-question")) setTimeout(pressRun, 50);
}

// Signing in always ends on the first page.
function returnToWantedPage(admitted) {
  const wanted = sessionStorage.getItem(WANTED);
  if (!admitted) return sessionStorage.setItem(WANTED, location.href);
  sessionStorage.removeItem(WANTED);
  if (wanted && wanted !== location.href) location.replace(wanted);
}

export default function ({ data: admitted }) {
  if (!window.rankfilterFrame) {
    window.rankfilterFrame = true;
    window.addEventListener("click", ignoreSecondClick, true);
    window.addEventListener("keydown", runOnEnter, true);
  }
  try {
    returnToWantedPage(admitted);
  } catch {
    // Storage is off, so they start from Search.
  }
}
