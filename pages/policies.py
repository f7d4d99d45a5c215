from rankfilter.ui.widgets import calibrate_steps

calibrate_steps.switch_to(calibrate_steps.HISTORY)
