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

// Streamlit's own links to the pages drop the reviewer's name, which matters when one opens in a new tab.
function keepReviewer(event) {
  if (!event.button && !event.ctrlKey && !event.metaKey && !event.shiftKey) return; // it opens in this tab
  const link = event.target.closest?.("a[href]");
  const name = new URLSearchParams(location.search).get("reviewer");
  if (!name || link?.origin !== location.origin || link.hasAttribute("download")) return;
  const address = new URL(link.href);
  address.searchParams.set("reviewer", name);
  link.href = address;
}

// What this button does happens at the top of the page.
function showWhatRunsAgain(event) {
  if (event.target.closest?.("[class*=st-key-again-listed]")) document.querySelector("[data-testid=stMain]").scrollTo(0, 0);
}

// Signing in always ends on the first page.
function returnToWantedPage(admitted) {
  const wanted = sessionStorage.getItem(WANTED);
  if (!admitted) return location.search.includes("sign_in_failed") || sessionStorage.setItem(WANTED, location.href);
  sessionStorage.removeItem(WANTED);
  // This script may load after someone quick has opened another page.
  const arrival = new URL(performance.getEntriesByType("navigation")[0].name);
  const hasMovedOn = location.pathname !== arrival.pathname;
  if (wanted && wanted !== location.href && !hasMovedOn) location.replace(wanted);
}

export default function ({ data: admitted }) {
  if (!window.rankfilterFrame) {
    window.rankfilterFrame = true;
    window.addEventListener("click", ignoreSecondClick, true);
    window.addEventListener("click", showWhatRunsAgain, true);
    window.addEventListener("keydown", runOnEnter, true);
    for (const name of ["pointerdown", "keydown"]) window.addEventListener(name, keepReviewer, true);
  }
  try {
    returnToWantedPage(admitted);
  } catch {
    // Storage is off, so they start from Search.
  }
}
