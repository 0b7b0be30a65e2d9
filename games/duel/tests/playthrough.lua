-- To watch one: firsthand test FOLDER --only NAME --record run.txt, and then firsthand play FOLDER --input run.txt
local bot = require("kit/scripts/bot")
local fighter = require("support/fighter")
local tests = {}

function tests.a_bot_that_parries_wins()
    test.step()
    test.equal({ #level.all("yard"), #level.all("enemy"), #level.all("mauler"), #level.all("cantor") }, { 5, 13, 3, 5 })
    fighter.open_the_gate()
    fighter.go_to(vec(0, 0, -64))
    fighter.clear("hall", { parry = true })
    bot.wait(4)
    test.equal({ game.won, ui.get("result").deaths, #test.events("death") }, { true, 0, 22 })
end

function tests.a_clear_yard_does_not_heal_a_player_who_is_followed_into_it()
    test.step()
    for _, enemy in ipairs(level.find("barbican"):living()) do enemy:hurt(1000) end
    fighter.go_to(vec(0, 0, -35))
    bot.wait(2)
    fighter.go_to(vec(0, 0, -22))
    bot.wait_until(function() return player.health == 0 end, 30)
end

local function enter_the_hall()
    player:teleport(vec(0, 0, -64), 0)
    test.step(2)
    return level.find("castellan")
end

for _, blow in ipairs { "primary", "heavy" } do
    tests["the_castellan_beats_a_bot_that_never_parries_and_strikes_with_" .. blow] = function()
        local castellan = enter_the_hall()
        fighter.clear("hall", { blow = blow })
        test.equal({ player.health, #test.events("stagger") }, { 0, 0 })
        assert(castellan.health < 600 and ui.get("boss").health > 0.5)
    end
end

function tests.the_castellan_cannot_be_lured_out_to_where_the_player_heals()
    test.step()
    for _, enemy in ipairs(level.find("court"):living()) do enemy:hurt(1000) end
    enter_the_hall()
    player:teleport(vec(0, 0, -40))
    player.health = 50
    bot.wait(1)
    test.equal(player.health, 50)
end

function tests.a_lost_duel_starts_afresh_and_can_be_won_after_a_load()
    local castellan = enter_the_hall()
    fighter.clear("hall", {})
    bot.wait(4)
    test.equal({ castellan.health, castellan.current_state, ui.get("boss") == nil }, { 600, "patrol", true })
    test.near(castellan.position, castellan.home, 0.3)
    enter_the_hall()
    test.save_and_load()
    fighter.clear("hall", { parry = true })
    bot.wait(4)
    assert(game.won)
end

function tests.the_gate_waits_for_both_bells_and_a_bell_for_its_watch()
    local function way_is_open() return level.find("hall gate").position.y > 3 end
    local function ring(name)
        level.find(name):on_use()
        bot.wait(2)
    end
    test.step()
    ring("west bell")
    test.equal(level.find("west bell").state.rung, nil)
    for _, yard in ipairs { "cloister", "smithy" } do
        for _, enemy in ipairs(level.find(yard):living()) do enemy:hurt(1000) end
    end
    ring("west bell")
    test.equal(way_is_open(), false)
    ring("east bell")
    test.equal(way_is_open(), true)
    enter_the_hall()
    bot.wait(1.5)
    test.equal(way_is_open(), false)
    player:hurt(1000)
    bot.wait(5)
    test.equal(way_is_open(), true)
end

function tests.a_death_goes_back_to_the_last_yard_that_was_cleared()
    test.step()
    fighter.clear("barbican", { parry = true })
    bot.wait(1)
    local rested = player.position
    fighter.go_to(vec(0, 0, -36))
    bot.wait_until(function() return #test.events("respawn") == 1 end)
    test.near(player.position, rested, 1.5)
    test.equal(level.find("barbican"):standing(), 0)
end

function tests.a_parried_wisp_kills_the_cantor_who_threw_it()
    test.scene("Player 0 0 0\nBox\nSize 40 1 40\nPosition 0 -0.5 0\nEntity cantor\nPosition 0 0 -9\nRotation 0 180 0")
    bot.wait_until(function() return level.all("wisp")[1] and level.all("wisp")[1].position.z > -2.5 end, 5)
    test.tap("secondary")
    bot.wait(1.5)
    test.equal({ player.health, level.all("cantor")[1].current_state }, { 100, "die" })
end

return tests
