local bot = require("kit/scripts/bot")
local room = require("support/room")
local tests = {}

local door = "Entity door\nName door\nPosition 0 1.05 -1.5\n"

function tests.a_door_bars_the_way_until_it_is_used_and_swings_away_on_its_hinge()
    room(door)
    test.move(0, 1)
    test.step(60)
    test.near(player.position.z, -1.11)
    test.equal(ui.get("prompt"), "Open")
    test.tap("use")
    test.step(90)
    assert(player.position.z < -3)
    test.near(level.find("door"):to_world(vec(-0.5, 0, 0)), vec(-0.5, 1.05, -1.5), 1e-9)
    assert(level.find("door").position.z < -1.9)
    test.equal(#test.events("opened"), 1)
end

function tests.a_door_swings_the_other_way_from_behind_and_closes_where_it_was()
    room(door .. "Stay 1")
    player:teleport(vec(0, 0, -3))
    bot.use("door")
    bot.wait(1)
    assert(level.find("door").position.z > -1.1)
    bot.wait(2)
    test.near(level.find("door").position, vec(0, 1.05, -1.5), 1e-9)
    test.equal(#test.events("closed"), 1)
end

function tests.a_locked_door_needs_its_key()
    room(door .. "Key brass_key")
    bot.use("door")
    test.equal(ui.get("message"), "It is locked.")
    assert(not level.find("door").moving)
    player:give("brass_key")
    bot.use("door")
    assert(level.find("door").moving)
end

function tests.a_button_opens_a_sliding_door()
    room(door .. "Slide 0 2 0\nManual off\nEntity button\nName b\nPosition 1 1.3 -1\nSignal pressed door open")
    bot.look_at("door")
    test.equal(ui.get("prompt"), nil)
    bot.use("b")
    bot.wait(1)
    test.near(level.find("door").position, vec(0, 3.05, -1.5), 1e-9)
    test.equal(#test.events("released"), 1)
end

function tests.a_door_that_closes_on_the_player_opens_again()
    room(door .. "Slide 0 2.2 0")
    level.find("door"):open()
    bot.wait(1)
    bot.walk_to(vec(0, 0, -1.5), 0.01)
    level.find("door"):close()
    bot.wait(2)
    test.near(level.find("door").position.y, 3.25)
    test.near(player.position, vec(0, 0, -1.5), 0.03)
end

function tests.a_lift_takes_its_rider_up_and_returns_when_they_leave()
    room("Entity lift\nName lift\nPosition 0 0 -2\nBox\nSize 4 1 4\nPosition 0 2.6 -5")
    bot.walk_to("lift")
    bot.wait(3)
    test.near(player.position.y, 3.1, 0.002)
    bot.walk_to(vec(0, 0, -5))
    bot.wait(4)
    test.near(level.find("lift").position.y, 0, 1e-9)
    test.near(player.position.y, 3.1, 0.002)
end

function tests.a_crate_stays_put_on_a_slanting_lift()
    room("Entity lift\nName lift\nPosition 4 0.2 0\nMode loop\nTravel 8 4 0\n" ..
        "Box\nName crate\nMass 10\nSize 0.5 0.5 0.5\nPosition 4 0.55 0")
    bot.wait(60)
    test.near(level.find("crate").position, level.find("lift").position + vec(0, 0.35, 0), 0.1)
end

function tests.a_ladder_is_climbed_and_descended_unhurt()
    room("Entity ladder\nHeight 8\nPosition 0 0 -2\nBox\nSize 4 8 4\nPosition 0 4 -4")
    test.move(0, 1)
    bot.wait_until(function() return player.position.z < -3 end, 6)
    test.move(0, 0)
    bot.wait(0.5)
    test.near(player.position.y, 8)
    test.move(0, -0.6)
    bot.wait_until(function() return player.position.z > 0 end, 10)
    test.near(player.position.y, 0)
    test.equal(player.health, 100)
end

function tests.a_jump_lets_go_of_a_ladder()
    room("Entity ladder\nHeight 8\nPosition 0 0 -2\nBox\nSize 4 8 4\nPosition 0 4 -4")
    test.move(0, 1)
    bot.wait(1.2)
    test.move(0, 0)
    bot.wait(1)
    local height = player.position.y
    bot.wait(1)
    assert(height > 1.5 and player.position.y == height)
    test.tap("jump")
    bot.wait(1.5)
    assert(player.grounded and player.position.z > 0)
end

local pool = "Entity water\nSize 8 4 8\nPosition 0 2 0\nBox\nSize 8 4.4 4\nPosition 0 2.2 -6\n"

function tests.water_breaks_a_fall_floats_the_head_and_can_be_dived_in_and_left()
    room(pool)
    player:teleport(vec(0, 30, 0))
    bot.wait(7)
    test.equal(player.health, 100)
    test.near(player.eye.world_position.y, 4.3, 0.05)
    test.press("crouch")
    bot.wait(0.6)
    test.equal(ui.get("underwater"), true)
    test.release("crouch")
    test.press("jump")
    test.move(0, 1)
    bot.wait_until(function() return player.grounded and player.position.y > 4.39 end, 6)
end

function tests.a_light_body_floats_and_a_heavy_one_sinks()
    room(pool .. "Box\nName cork\nMass 300\nPosition 2 1 2\nBox\nName lead\nMass 3000\nPosition -2 5 2")
    bot.wait(8)
    test.near(level.find("cork").position.y, 4.1, 0.25)
    test.near(level.find("lead").position.y, 0.5, 0.05)
end

function tests.a_pickup_gives_its_item_once_and_signals()
    room("Entity pickup\nName p\nItem shell\nCount 3\nPosition 0 0.5 -2\nSignal taken lamp disable\nLight\nName lamp")
    bot.walk_to("p")
    test.equal(player:count("shell"), 3)
    test.equal(level.find("p"), nil)
    test.equal(level.find("lamp").enabled, false)
    test.equal(ui.get("items"), { { name = "shell", label = "Shell", count = 3, slot = 1, selected = true } })
end

function tests.a_small_pickup_is_used_without_exact_aim_but_not_through_a_wall()
    room("Entity pickup\nItem key\nTouch off\nPosition 0.15 1.65 -1.5\nBox\nName wall\nSize 2 4 0.1\nPosition 0 1 -1")
    test.step()
    test.equal(ui.get("prompt"), nil)
    level.find("wall"):destroy()
    test.step(2)
    test.equal(ui.get("prompt"), "Take key")
    test.tap("use")
    assert(player:has("key"))
end

function tests.health_is_left_lying_until_it_is_needed()
    room("Entity pickup\nName p\nHeal 25\nPosition 0 0.5 -2")
    bot.walk_to("p")
    player:hurt(10)
    bot.wait(0.3)
    test.equal(player.health, 100)
    test.equal(level.find("p"), nil)
end

function tests.a_hurt_zone_kills_and_a_checkpoint_brings_the_player_back()
    room("Entity checkpoint\nPosition 0 1 -3\nRotation 0 90 0\nEntity hurt\nDamage 30\nPosition 0 1 -8")
    bot.walk_to(vec(0, 0, -8))
    bot.wait_until(function() return player.health == 0 end, 2)
    test.equal(#test.events("damage"), 4)
    test.equal(#test.events("autosave"), 1)
    bot.wait(2.1)
    test.near(player.position, vec(0, 0, -3))
    test.near(player.yaw, 90)
    bot.wait(2)
    test.equal(player.health, 100)
end

function tests.an_exit_with_no_level_wins()
    room("Entity exit\nName out\nEnding Free at last\nPosition 0 1 -3")
    bot.walk_to("out")
    test.equal(#test.events("win"), 1)
    test.equal(ui.get("ending"), "Free at last")
    player:hurt(500)
    test.equal(player.health, 100)
end

function tests.a_flashlight_is_taken_switched_and_follows_the_eye()
    room("Entity flashlight\nName torch\nPosition 0 1 -1\nLit off")
    bot.use("torch")
    test.equal(player.item, "flashlight")
    local beam = player.eye.children[1]:part("beam")
    assert(beam.enabled)
    test.look(90, 0)
    test.tap("primary")
    assert(not beam.enabled)
    test.near(beam.forward, vec(-1, 0, 0), 1e-9)
end

function tests.objectives_chain_by_signals()
    room("Entity objective\nName a\nText Go in\nSignal completed b show\n" ..
        "Entity objective\nName b\nText Get out\nActive off\nTrigger\nPosition 0 1 -3\nSignal enter a complete")
    test.equal(ui.get("objective"), "Go in")
    bot.walk_to(vec(0, 0, -3))
    test.equal(ui.get("objective"), "Get out")
end

return tests
