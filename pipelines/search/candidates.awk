# Each candidate setting at each of `budgets`, with both ways of choosing an answer.
FNR == 2 { print header_, "answer", "budget" }
{
    count = split(budgets, each, " ")
    for (at = 1; at <= count; at++) print $0, "last", each[at] "\n" $0, "averaged", each[at]
}
