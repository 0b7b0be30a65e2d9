-- Nothing that goes wrong is for good.
local bot = require("kit/scripts/bot")
local route = require("support/route")
local words = require("scripts/words")
local tests = {}

local function await_respawn()
    bot.wait_until(function() return #test.events("respawn") == 1 end, 10)
end

function tests.a_player_who_drowns_starts_again_at_the_checkpoint()
    route.reach_the_island()
    test.look(-90, 0)
    test.move(0, 1)
    bot.wait_until(function() return player.health == 0 end, 3)
    test.move(0, 0)
    await_respawn()
    test.near(player.position, vec(-6.5, 0, -21))
    route.leave_the_island()
    assert(route.has_left("landing"))
end

function tests.a_hall_can_be_solved_after_a_spark_has_killed()
    route.begin("spark")
    bot.walk_to(vec(0, 0, -6))
    await_respawn()
    route.spark()
    assert(route.has_left("spark"))
end

function tests.wounds_mend()
    player:hurt(60)
    bot.wait(2)
    test.equal(player.health, 40)
    bot.wait(3)
    test.equal(player.health, 100)
end

function tests.a_cube_that_is_out_of_reach_is_put_back()
    route.begin("counterweight")
    level.find("cube").position = vec(-6, 6.4, -17)
    bot.wait(1)
    test.tap("reload")
    bot.wait(2)
    route.counterweight()
    assert(route.has_left("counterweight"))
end

function tests.a_cube_that_falls_in_the_sea_comes_back()
    route.begin("lantern")
    level.find("cube").position = vec(-15, 1, -13)
    bot.wait(3)
    test.near(level.find("cube").position, level.find("cube").home, 0.05)
end

function tests.the_keeper_gives_a_hint_to_a_player_who_takes_long()
    route.begin("beam")
    bot.wait(99)
    test.equal(ui.get("subtitle"), nil)
    bot.wait(2)
    test.equal(ui.get("subtitle"), words.beam_hint[1])
end

return tests
