from rankfilter.ui.widgets import calibrate_steps

# This page has moved into Calibrate. It stays so that links to its old address still work.
calibrate_steps.switch_to(calibrate_steps.IMPROVE)
