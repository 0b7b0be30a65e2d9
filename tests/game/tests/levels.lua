local bot = require("kit/scripts/bot")
local room = require("support/room")
local tests = {}

function tests.a_taken_item_stays_taken_and_a_save_under_a_low_ceiling_loads_crouched()
    bot.walk_to(vec(0, 0, -6))
    test.equal({ level.name, player:count("coin") }, { "levels/crawl.scene", 1 })
    test.press("crouch")
    bot.walk_to(vec(0, 0, -4))
    test.release("crouch")
    test.save_and_load()
    test.step(10)
    assert(player.crouched and player.grounded)
    bot.walk_to(vec(0, 0, -9))
    test.equal({ level.name, player:count("coin"), player.crouched }, { "levels/yard.scene", 1, false })
    test.equal(level.find("coin"), nil)
    test.near(player.position, vec(0, 0, -3), 0.1)
    test.near(player.yaw, 180)
end

function tests.a_level_waits_as_it_was_left_with_its_states_timers_and_spawns()
    local clock = level.find("clock")
    clock:after(1, "note", "rang")
    game.state.made = level.spawn("door", { position = vec(9, 1, 0), locked = true })
    player:give("flashlight")
    player:hurt(40)
    level.load("levels/crawl.scene")
    bot.wait(5)
    assert(not clock.exists and player.health == 60 and player.eye.children[1].prefab == "flashlight")
    test.save_and_load()
    level.load("levels/yard.scene")
    bot.wait(0.5)
    test.equal(clock.state.notes, "start")
    bot.wait(0.6)
    test.equal(clock.state.notes, "start, rang")
    test.equal({ game.state.made.locked, game.state.made.home }, { true, vec(9, 1, 0) })
    assert(game.state.made:part("handle") and #player.eye.children == 1)
end

function tests.arriving_in_an_exit_does_not_leave_by_it()
    level.load("levels/crawl.scene", "way back")
    bot.wait(1)
    test.equal(level.name, "levels/crawl.scene")
end

function tests.a_save_keeps_every_kind_of_value_exactly()
    room("Entity probe\nName p")
    local probe = level.find("p")
    game.state.all = { 1, 2.0, 0.1, -1 / 0, "a\0\255é", false, vec(1, 2, 3), probe, [probe] = {} }
    game.state.all[0.5] = math.mininteger
    player:tuning("walk_speed", 9)
    test.save_and_load()
    local all = game.state.all
    test.equal({ math.type(all[1]), math.type(all[2]), all[3] == 0.1, all[4] == -1 / 0, all[5] == "a\0\255é", all[6] },
        { "integer", "float", true, true, true, false })
    assert(all[7] == vec(1, 2, 3) and all[8] == probe and all[probe] and all[0.5] == math.mininteger)
    test.equal({ probe.state.notes, player:tuning("walk_speed") }, { "start", 9 })
end

function tests.a_save_does_not_enter_a_trigger_again_or_stop_a_door()
    room("Trigger\nName t\nEntity door\nName door\nPosition 5 1 0")
    level.find("door"):open()
    test.step(10)
    test.save_and_load()
    bot.wait(1)
    test.equal({ #test.events("enter"), level.find("t").inside, #test.events("opened") }, { 1, { player }, 1 })
end

return tests
