# The matchups that call for a change to the roster.
cell("verdict") == "unfair" || off_length(number("duration"))
