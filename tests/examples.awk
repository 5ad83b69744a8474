# Prints the examples of a manual page that are in one language. A comment just before an example names
# its language; without one it is sh.
/^\.\\" / { said = $2; next }
/^\.Bd -literal/ { wanted = (said ? said : "sh") == language; next }
/^\.Ed/ { wanted = 0 }
wanted { sub(/^\\&/, ""); gsub(/\\e/, "\\"); print }
{ said = "" }
