BEGIN { print "class", "change" }
file == 1 { remember_class(cell("name"), "") }
file == 2 && (text = class_changes(cell("name"), "")) != "" { print cell("name"), text }
