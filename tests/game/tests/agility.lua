local bot = require("kit/scripts/bot")
local room = require("support/room")
local tests = {}

local function count(event) return #test.events(event) end
local function level_speed() return (player.velocity * vec(1, 0, 1)):length() end

function tests.a_dash_goes_the_way_of_the_move_and_then_waits()
    room()
    test.move(1, 0)
    bot.wait(0.5)
    local from = player.position
    test.tap("dash")
    test.step(10)
    test.near(player.position - from, vec(3.6, 0, 0), 1e-3)
    test.near(level_speed(), 5, 1e-3)
    test.tap("dash")
    test.equal({ count("dash"), ui.get("dash_ready") }, { 1, false })
    test.move(0, 0)
    bot.wait(0.8)
    from = player.position
    test.tap("dash")
    bot.wait(1)
    test.near(player.position - from, vec(0, 0, -3.8), 0.02)
end

function tests.a_dash_stops_at_a_surface_of_no_thickness_and_does_not_break_a_fall()
    room("Box\nSize 9 40 0\nPosition 0 0 -2\n")
    player:teleport(vec(0, 9, 0))
    bot.wait(0.8)
    test.tap("dash")
    bot.wait(1)
    test.near(player.position, vec(0, 0, -1.65))
    test.near(player.health, 50, 0.1)
end

function tests.each_part_can_be_switched_off()
    room()
    player:tuning("dash", false)
    player:tuning("sprint", false)
    test.move(0, 1)
    test.press("sprint")
    test.tap("dash")
    bot.wait(1)
    test.near(level_speed(), 5)
    test.equal(count("dash"), 0)
end

function tests.a_jump_counts_for_six_ticks_after_a_ledge()
    for late, jumps in pairs { [5] = 1, [6] = 0 } do
        room("Box\nSize 4 3 4\nPosition 0 1.5 -5\n")
        player:teleport(vec(0, 3, -5))
        test.move(0, 1)
        bot.wait_until(function() return not player.grounded end, 2)
        test.step(late)
        test.tap("jump")
        test.tap("jump")
        test.equal(count("jump"), jumps)
    end
end

function tests.a_jump_is_remembered_for_six_ticks_before_a_landing()
    for early, jumps in pairs { [5] = 2, [9] = 1 } do
        room()
        test.tap("jump")
        test.step(40 - early)
        test.tap("jump")
        bot.wait(0.3)
        test.equal(count("jump"), jumps)
    end
end

---A wall 60 m long whose face goes through the origin, turned by `yaw`, with the player running at it from its side.
---@return vec along
---@return vec normal
local function run_at_wall(yaw, side, pieces)
    local turn, blocks = vec(0, yaw, 0), ""
    for i = 1, pieces do
        local at = vec(-0.5 * side, 10, 10 - 60 * (i - 0.5) / pieces):rotated(turn)
        local block = "Box\nSize 1 20 %g\nPosition %.9f 10 %.9f\nRotation 0 %g 0\n"
        blocks = blocks .. block:format(60 / pieces, at.x, at.z, yaw)
    end
    room(blocks)
    player:tuning("wall_run", true)
    player:teleport(vec(side, 10, 0):rotated(turn))
    player.velocity = vec(-3 * side, 2, -4):rotated(turn)
    test.look(yaw + 30 * side, 0)
    test.move(0, 1)
    bot.wait_until(function() return player.wall_running end, 1)
    return vec(0, 0, -1):rotated(turn), vec(side, 0, 0):rotated(turn)
end

function tests.a_wall_run_follows_the_tangent_at_any_angle_and_over_seams_and_then_ends()
    for _, yaw in ipairs { 0, 17, 45, 90, 133, -160 } do
        for side, pieces in pairs { [1] = 1, [-1] = 60 } do
            local along = run_at_wall(yaw, side, pieces)
            local top = player.position.y
            test.step(10)
            for _ = 1, 105 do
                test.step()
                assert(player.wall_running)
                test.near(player.velocity * vec(1, 0, 1), along * 9, 0.05)
            end
            test.near(top - player.position.y, 2.9, 0.3)
            bot.wait(0.3)
            test.equal({ player.wall_running, count("wall_run") }, { false, 1 })
        end
    end
end

function tests.a_wall_jump_is_one_impulse_however_often_jump_is_pressed()
    local along, normal = run_at_wall(17, 1, 1)
    bot.wait(0.5)
    test.move(0, 0)
    test.tap("jump")
    test.near(player.velocity * vec(1, 0, 1), along * 9 + normal * 5, 0.05)
    for _ = 1, 15 do
        local climb = player.velocity.y
        test.tap("jump")
        assert(player.velocity.y < climb)
    end
    test.equal({ count("jump"), count("wall_jump") }, { 1, 1 })
end

function tests.a_wall_does_not_catch_a_long_fall_or_a_square_bump()
    for yaw, climb in pairs { [30] = -15, [90] = 0 } do
        room("Box\nSize 1 40 60\nPosition -0.5 20 0\n")
        player:tuning("wall_run", true)
        player:teleport(vec(0.4, 30, 0))
        player.velocity = vec(0, climb, 0)
        test.look(yaw, 0)
        test.move(0, 1)
        bot.wait(0.7)
        test.equal(count("wall_run"), 0)
    end
end

function tests.a_wall_run_that_sinks_to_the_floor_is_a_landing()
    run_at_wall(0, 1, 1)
    player.position = player.position * vec(1, 0.05, 1)
    bot.wait(0.3)
    assert(player.wall_running)
    bot.wait(1)
    test.equal(count("land"), 1)
end

function tests.a_save_on_a_wall_goes_on_along_it()
    local along = run_at_wall(0, 1, 1)
    bot.wait(0.5)
    test.save_and_load()
    bot.wait(0.5)
    test.near(player.velocity, along * 9 + vec(0, -1.5, 0), 0.05)
end

function tests.a_ledge_within_reach_of_a_jump_is_mantled_if_there_is_room()
    local lid = "Box\nSize 9 1 9\nPosition 0 4 -6.5\n"
    for _, case in ipairs { { 2.5, "", true }, { 2.9, "", false }, { 2.5, lid, false } } do
        room(("Box\nSize 9 %g 9\nPosition 0 %g -6.5\n"):format(case[1], case[1] / 2) .. case[2])
        player:tuning("mantle", true)
        test.move(0, 1)
        bot.wait(0.5)
        test.tap("jump")
        bot.wait(1.2)
        test.near(player.position.y, case[3] and case[1] or 0)
        test.equal(count("mantle"), case[3] and 1 or 0)
        assert(not case[3] or test.events("land")[1].speed < 2, "it was vaulted")
    end
end

return tests
