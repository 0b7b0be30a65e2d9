local bot = require("kit/scripts/bot")
local route = require("support/route")
local tests = {}

local function step_into_the_well()
    test.look((player.position * vec(-1, 0, -1)):aim(), 0)
    test.move(0, 1)
    bot.wait_until(function() return player.health <= 0 end, 8)
    test.move(0, 0)
end

function tests.a_bot_gets_down_unhurt_with_every_move()
    test.near(player.position.y, 150, 0.1)
    route.play()
    test.ui("take")
    test.step()
    test.equal({ game.won, #test.events("damage"), game.state.run.leg }, { true, 0, 18 })
    test.equal({ #test.events("wall_run"), #test.events("wall_jump"), #test.events("dash") }, { 7, 2, 3 })
end

function tests.the_same_bot_dies_without_the_wall_run()
    player:tuning("wall_run", false)
    route.play()
    test.equal({ player.health, level.find("leg " .. game.state.run.leg).move }, { 0, "run" })
end

function tests.jumping_straight_down_kills_and_does_not_win()
    step_into_the_well()
    bot.wait(2)
    test.equal({ ui.get("result") ~= nil, game.state.run.falls, game.state.run.leg }, { false, 1, 1 })
end

function tests.a_fatal_fall_onto_a_landing_does_not_reach_it()
    player:teleport(level.find("leg 7"):part("stand").world_position + vec(0, 20, 0))
    bot.wait(4)
    test.equal(game.state.run.falls, 1)
    test.near(player.position.y, 150, 0.1)
end

function tests.a_death_goes_back_to_the_last_landing_and_the_clock_runs_on()
    route.descend(1, 2)
    local seconds = game.state.run.seconds
    step_into_the_well()
    bot.wait(2)
    test.near(player.position, level.find("leg 3"):part("stand").world_position, 0.1)
    assert(game.state.run.seconds > seconds + 4)
end

function tests.a_loose_stone_drops_a_player_who_lingers_and_comes_back()
    local stone = level.all("loose_stone")[1]
    player:teleport(stone.home + vec(0, 0.2, 0))
    bot.wait(1)
    assert(player.grounded)
    bot.wait(4)
    test.equal({ game.state.run.falls, stone.position }, { 1, stone.home })
end

function tests.the_best_time_outlasts_a_save_and_a_slower_run()
    route.play()
    local best = game.state.run.seconds
    test.save_and_load()
    test.ui("again")
    bot.wait(1)
    test.equal(game.state.run.seconds, 0)
    route.descend(1, 1)
    bot.wait(5)
    route.descend(2, 18)
    route.walk_to_the_heart()
    test.equal({ ui.get("result").record, ui.get("best"), ui.get("result").seconds > best }, { false, best, true })
end

return tests
