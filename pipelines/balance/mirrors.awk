# Keeps each class against itself.
FNR == 2 { print header_ }
cell("p1_name") == cell("p2_name")
