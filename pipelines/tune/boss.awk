# A made-up boss fight, as an engine. The player strikes twelve times a minute, and the boss answers a third as often.
# A column `skill`, from 0 to 1, makes the player's strikes land more often.
BEGIN { FS = OFS = "\t" }
NR == 1 {
    for (i = 1; i <= NF; i++) at[$i] = i
    print "candidate", "won", "minutes"
    fflush()
    next
}
{
    srand($at["id"] + 0)
    rand()
    skill = "skill" in at ? $at["skill"] : 0.5
    pillars = $at["arena"] == "pillars"
    health = 300 + 60 * $at["potions"]
    boss = $at["boss_health"]
    for (strikes = 0; health > 0 && boss > 0; strikes++) {
        if (rand() < 0.5 + 0.3 * skill - 0.05 * pillars) boss -= 30
        if (rand() < (1 - $at["dodge"]) * (1 - 0.2 * pillars) / 3) health -= $at["boss_damage"] * 2 * rand()
    }
    print $at["candidate"], (boss <= 0), strikes / 12
    fflush()
}
