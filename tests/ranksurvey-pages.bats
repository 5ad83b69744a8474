#!/usr/bin/env bats
# PROXYPLAY_SCREENSHOTS=FOLDER keeps pictures of the pages.
load helpers
load survey/setup

@test "by keyboard behind a proxy, a rater consents, watches, answers, reloads and outlasts a crash" {
    need chromium chromedriver
    scenario pages rate_by_keyboard
}

@test "a level played by key presses is kept through a crash, and replays natively to the same state" {
    need chromium chromedriver
    scenario pages play_by_keyboard
}

@test "on a phone, a level plays by touch; video, sound, pictures and broken files work; markup stays text" {
    need chromium chromedriver
    scenario pages on_a_phone
}
