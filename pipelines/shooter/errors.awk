# One model's errors in the paper's units: first the trainer's own report, then the test sets.
BEGIN { print "model", "set", "target", "mae", "r2", "n" }
file == 1 { print model, "validation", cell("target"), cell("mae"), cell("r2"), cell("n") }
file == 2 { print model, cell("set"), cell("target"), number("mae") / (cell("target") == "duration" ? 450 : 1), cell("r2"), cell("n") }
