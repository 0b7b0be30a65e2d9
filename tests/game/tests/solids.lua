local bot = require("kit/scripts/bot")
local room = require("support/room")
local tests = {}

local platform = "Box\nName deck\nSize 4 0.2 4\nPosition 0 -0.1 0\nScript prefabs/probe.lua\n"

function tests.a_lift_is_ridden_200_m_up_and_down_within_a_millimetre()
    test.scene("Player 1 0 0\n" .. platform)
    local deck = level.find("deck")
    for _, height in ipairs { 200, 0 } do
        deck:move_to(vec(0, height - 0.1, 0), 5)
        while deck.moving do
            test.step()
            assert(player.grounded)
            test.near(player.position, deck.position + vec(1, 0.1, 0), 0.001)
        end
    end
    test.equal(player.health, 100)
end

function tests.a_turning_platform_turns_its_rider()
    test.scene("Player 1.5 0 0\n" .. platform)
    level.find("deck"):turn_to(vec(0, 450, 0), 60)
    bot.wait(8)
    test.near(player.position, vec(0, 0, -1.5), 0.001)
    test.near(player.yaw, 90, 1e-6)
end

function tests.a_jump_on_a_moving_platform_lands_where_it_began()
    test.scene("Player 0 0 0\n" .. platform)
    local deck = level.find("deck")
    deck:move_to(vec(100, -40, 0), 9)
    bot.wait(0.5)
    test.tap("jump")
    bot.wait(1.5)
    test.near(player.position, deck.position + vec(0, 0.1, 0), 0.3)
    test.equal(player.health, 100)
end

function tests.a_lift_does_not_push_its_rider_through_a_thin_ceiling()
    test.scene("Player 0 0 0\nBox\nSize 9 0 9\nPosition 0 3 0\n" .. platform)
    local deck = level.find("deck")
    deck:move_to(vec(0, 10, 0), 8)
    bot.wait(2)
    assert(deck.state.blocked and player.position.y <= 1.21 and player.grounded)
    test.near(player.position.y, deck.position.y + 0.1, 0.002)
end

function tests.a_wall_pushes_the_player_at_any_speed_but_never_through_another()
    for _, speed in ipairs { 0.5, 3, 20, 60 } do
        room("Box\nSize 9 9 0\nPosition 0 0 1\nBox\nName ram\nSize 9 9 0.02\nPosition 0 0 -2\nScript prefabs/probe.lua")
        local ram = level.find("ram")
        ram:move_to(vec(0, 0, 10), speed)
        for _ = 1, 400 do
            test.step()
            assert(player.position.z <= 0.651 and player.position.z >= ram.position.z + 0.35, speed)
        end
        assert(ram.state.blocked and (speed > 3 or player.position.z > 0.55))
    end
end

function tests.a_body_falls_and_comes_to_rest_even_on_a_floor_of_no_thickness()
    test.scene("Player 5 0 0\nBox\nSize 20 0 20\nBox\nName crate\nSize 0.3 0.3 0.3\nMass 5\nPosition 1 80 0")
    bot.wait(0.5)
    test.near(level.find("crate").position.y, 77.5, 0.1)
    bot.wait(6)
    test.near(level.find("crate").position.y, 0.15, 0.01)
    test.near(level.find("crate").velocity, vec(0, 0, 0), 0.001)
end

function tests.a_stack_stands_and_falls_when_its_support_goes()
    room("Box\nName shelf\nPosition 3 0.5 0\nBox\nMass 9\nPosition 3 1.5 0\nBox\nName top\nMass 9\nPosition 3 2.5 0")
    bot.wait(5)
    test.near(level.find("top").position, vec(3, 2.5, 0), 0.03)
    level.find("shelf"):destroy()
    bot.wait(3)
    test.near(level.find("top").position.y, 1.5, 0.03)
end

function tests.a_crate_is_pushed_smoothly_and_a_safe_is_not()
    room("Box\nName crate\nMass 30\nPosition 0 0.5 -1.5")
    test.move(0, 1)
    bot.wait(1.5)
    for _ = 1, 60 do
        local before = player.position.z
        test.step()
        test.near((before - player.position.z) * 60, 2.3, 0.6)
    end
    room("Box\nName safe\nMass 500\nPosition 0 0.5 -1.5")
    test.move(0, 1)
    bot.wait(2)
    test.near(level.find("safe").position.z, -1.5, 0.02)
    test.equal(ui.get("prompt"), nil)
end

function tests.bodies_slide_and_roll_over_the_seams_of_a_tiled_floor()
    local tiles = ""
    for z = 0, 24 do tiles = tiles .. ("Box\nSize 9 1 1\nPosition 0 -0.5 %d\n"):format(-z) end
    test.scene("Player 0 0 0\n" .. tiles ..
        "Box\nName crate\nMass 9\nFriction 0\nVelocity 0 0 -6\nPosition 2 0.5 -1\n" ..
        "Box\nName ball\nMass 9\nShape sphere\nVelocity 0 0 -6\nPosition -2 0.5 -1")
    for _ = 1, 180 do
        test.step()
        test.near(level.find("crate").velocity, vec(0, 0, -6), 0.06)
        test.near(level.find("ball").position.y, 0.5, 0.003)
    end
end

function tests.a_ball_bounces_as_high_as_its_bounce_says()
    room("Box\nName ball\nSize 0.2 0.2 0.2\nMass 1\nShape sphere\nBounce 0.8\nPosition 3 4.1 0")
    bot.wait(0.8)
    bot.wait_until(function() return level.find("ball").velocity.y <= 0 end)
    test.near(level.find("ball").position.y, 0.1 + 4 * 0.64, 0.2)
end

function tests.models_tumble_down_stairs_and_come_to_rest_outside_them()
    local blocks = ""
    for i = 0, 9 do
        blocks = blocks .. ("Box\nSize 30 %g 0.4\nPosition 0 %g %g\n"):format(3 - i * 0.3, 1.5 - i * 0.15, -9 + i * 0.4)
        blocks = blocks .. ("Model kit/courtyard/models/%s.obj\n"):format(i % 2 == 0 and "urn" or "crate") ..
            ("Name b%d\nMass 9\nScale 0.6 0.6 0.6\nVelocity 0 0 3\n"):format(i) ..
            ("Position %d 5 -9\nRotation %d 20 %d\n"):format(i * 2 - 9, i * 40, i * 25)
    end
    room(blocks)
    bot.wait(25)
    for i = 0, 9 do
        local body = level.find("b" .. i)
        local middle = body:to_world(vec(0, 0.4, 0))
        local above = space.ray(middle + vec(0, 9, 0), vec(0, -1, 0), 20, body)
        assert(above.position.y < middle.y - 0.1 and above.position.y > middle.y - 1, i)
        test.near(body.velocity, vec(0, 0, 0), 0.05)
    end
end

function tests.a_crate_is_stood_on()
    room("Box\nName crate\nMass 20\nPosition 0 0.5 -2")
    player:teleport(vec(0.2, 1.5, -2))
    bot.wait(4)
    assert(player.grounded)
    test.near(player.position, vec(0.2, 1, -2), 0.02)
    test.near(level.find("crate").position, vec(0, 0.5, -2), 0.02)
end

local cube = "Box\nName cube\nSize 0.5 0.5 0.5\nMass 10\nPosition 0 0.25 -1.2\n"

function tests.a_body_is_carried_dropped_and_thrown()
    room(cube)
    local body = level.find("cube")
    bot.use("cube")
    bot.walk_to(vec(5, 0, 0))
    bot.wait(0.5)
    test.equal(player.carrying, body)
    test.near(body.position, player.position + vec(1.35, 1.4, 0), 0.2)
    test.tap("use")
    bot.wait(1)
    test.near(body.position.y, 0.25, 0.02)
    bot.use("cube")
    test.look(0, 20)
    bot.wait(0.7)
    test.tap("primary")
    bot.wait(2)
    assert(not player.carrying and body.position.z < -6)
end

function tests.a_carried_body_is_not_pushed_or_thrown_through_a_wall()
    room(cube .. "Box\nSize 20 9 0\nPosition 0 0 -3")
    bot.use("cube")
    test.move(0, 1)
    for tick = 1, 300 do
        test.look(tick > 60 and math.sin(tick / 5) * 70 or 0, 0)
        test.step()
        assert(level.find("cube").position.z > -2.85)
    end
    test.tap("primary")
    bot.wait(1)
    assert(level.find("cube").position.z > -2.85)
end

function tests.a_sleeping_body_rides_a_lift_and_a_conveyor()
    test.scene("Player 1.5 0 1.5\n" .. platform .. "Box\nName crate\nMass 9\nPosition 0 0.5 0")
    bot.wait(4)
    level.find("deck"):move_to(vec(0, 5.9, 0), 2)
    bot.wait(4)
    test.near(level.find("crate").position, vec(0, 6.5, 0), 0.05)
    level.find("deck"):move_to(vec(6, 5.9, 0), 1.5)
    bot.wait(5)
    test.near(level.find("crate").position, vec(6, 6.5, 0), 0.1)
end

function tests.an_impulse_throws_a_body_and_a_trigger_notices_it()
    room(cube .. "Trigger\nName goal\nSize 2 2 1\nPosition 0 1 -4")
    level.find("cube"):push(vec(0, 40, -80))
    test.near(level.find("cube").velocity, vec(0, 4, -8), 1e-9)
    bot.wait(2)
    test.equal(test.events("enter"), { { name = "goal", target = "cube" } })
    test.equal(#test.events("leave"), 1)
end

function tests.rays_see_what_is_solid_and_enabled()
    room(cube .. "Entity door\nName door\nPosition 0 1.05 -5\nBox\nSolid off\nPosition 0 0.25 -3")
    local hit = space.ray(vec(0, 0.25, 0), vec(0, 0, -7), 10)
    test.equal(hit.entity.name, "cube")
    test.near(hit.position, vec(0, 0.25, -0.95), 1e-5)
    test.near(hit.normal, vec(0, 0, 1), 1e-5)
    test.equal(space.ray(vec(0, 0.25, 0), vec(0, 0, -1), 10, hit.entity).entity.name, "door")
    test.equal(space.ray(vec(0, 0.25, 0), vec(0, 0, -1), 0.9), nil)
    assert(space.clear(player.eye, level.find("door")) and not space.clear(player.eye, vec(0, 1, -6)))
    level.find("door").enabled = false
    test.step()
    assert(space.clear(player.eye, vec(0, 1, -6)))
    test.equal(space.near(vec(0, 0, -1), 0.5), { level.find("cube") })
end

function tests.a_body_that_is_put_inside_the_player_leaves_them_be_until_they_step_out()
    room("Box\nName crate\nSize 0.6 0.6 0.6\nMass 15\nPosition 3 0.3 0\n")
    level.find("crate").position = vec(0.1, 0.35, 0)
    bot.wait(3)
    test.near(player.position, vec(0, 0, 0), 0.01)
    test.near(level.find("crate").position, vec(0.1, 0.3, 0), 0.15)
    bot.walk_to(vec(0, 0, 2))
    bot.walk_to(vec(0.1, 0, -1))
    assert(level.find("crate").position.z < -1)
end

return tests
