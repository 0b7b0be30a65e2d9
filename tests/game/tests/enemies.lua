local bot = require("kit/scripts/bot")
local room = require("support/room")
local tests = {}

local FACING, AWAY = "Rotation 0 180 0\n", ""

---Starts a game with an enemy 10 m ahead of the player.
---@param lines string Its properties, and any other blocks.
---@return Entity
local function enemy_ahead(lines)
    room("Entity enemy\nName foe\nPosition 0 0 -10\n" .. lines)
    test.step()
    return level.find("foe")
end

---@param foe Entity
---@param state string
---@param seconds? number
local function await(foe, state, seconds)
    bot.wait_until(function() return foe.current_state == state end, seconds or 10)
end

---@return string[]
local function states_so_far()
    local states = {}
    for _, event in ipairs(test.events("state")) do table.insert(states, event.to) end
    return states
end

function tests.it_sees_chases_telegraphs_and_strikes()
    local foe = enemy_ahead(FACING .. "Attacks chop\n")
    await(foe, "chase")
    bot.wait(1)
    test.equal(foe:part("figure").clip, "run")
    await(foe, "telegraph")
    test.equal({ foe:part("figure").clip, foe:part("glint").enabled }, { "chop", false })
    bot.wait(0.6)
    test.equal({ foe:part("glint").enabled, player.health }, { true, 100 })
    await(foe, "chase")
    test.equal({ foe:part("glint").enabled, player.health }, { false, 80 })
    test.equal(states_so_far(), { "patrol", "chase", "telegraph", "attack", "chase" })
end

function tests.each_clip_of_an_attack_is_as_long_as_its_move()
    for _, move in ipairs { "chop", "slash" } do
        local foe = enemy_ahead("")
        local began = game.seconds
        assert(foe:attack(move))
        bot.wait_until(function() return not foe.current_move end)
        test.near(game.seconds - began, foe:part("figure"):clip_length(move), 0.04)
    end
end

function tests.it_walks_between_its_posts()
    local foe = enemy_ahead("Sight 0\nPatrol a, far post\nPoint\nName a\nPosition 4 0 -10\n"
        .. "Point\nName far post\nPosition -4 0 -14\n")
    for _, post in ipairs { "a", "far post", "a" } do
        bot.wait_until(function() return foe.position:distance(level.find(post).position) < 0.6 end, 12)
    end
    test.equal({ foe.current_state, foe:part("figure").clip }, { "patrol", "walk" })
end

function tests.it_sees_neither_behind_it_nor_through_a_wall()
    for _, lines in ipairs { AWAY, FACING .. "Box\nSize 6 3 0.2\nPosition 0 1.5 -5\n" } do
        enemy_ahead(lines)
        bot.wait(3)
        test.equal(states_so_far(), { "patrol" })
    end
end

function tests.it_goes_to_a_noise_and_then_back_to_its_post()
    local foe = enemy_ahead("Sight 0\nPatience 4\n")
    sound.noise(vec(8, 0, -10), 12)
    bot.wait(3.5)
    test.near(foe.position, vec(8, 0, -10), 0.7)
    bot.wait(9)
    test.near(foe.position, foe.home, 0.7)
    test.equal(states_so_far(), { "patrol", "chase", "patrol" })
end

function tests.a_deaf_one_ignores_noise()
    enemy_ahead("Hearing off\n")
    sound.noise(vec(2, 0, -10), 12)
    bot.wait(1)
    test.equal(states_so_far(), { "patrol" })
end

function tests.a_parry_at_the_glint_staggers_it_and_ends_its_combo()
    local foe = enemy_ahead(FACING .. "Attacks slash + chop\n")
    player:give("sword")
    bot.wait_until(function() return foe:part("glint").enabled end)
    bot.wait(0.25)
    test.tap("secondary")
    await(foe, "stagger", 1)
    test.equal({ foe:part("figure").clip, player.health }, { "stagger", 100 })
    await(foe, "telegraph", 3)
    test.equal(foe.current_move, "slash")
end

function tests.a_combo_is_one_telegraph_after_another()
    local foe = enemy_ahead(FACING .. "Attacks slash + chop\n")
    await(foe, "attack")
    await(foe, "chase")
    test.equal(states_so_far(), { "patrol", "chase", "telegraph", "attack", "telegraph", "attack", "chase" })
end

function tests.a_late_sidestep_dodges_a_blow()
    local foe = enemy_ahead(FACING .. "Attacks chop\n")
    bot.wait_until(function() return (foe.time_to_strike or 1) < 0.2 end)
    test.move(1, 0)
    test.tap("dash")
    await(foe, "chase")
    test.equal(player.health, 100)
end

function tests.a_crowd_takes_turns()
    room()
    for x = -3, 3, 2 do level.spawn("enemy", { position = vec(x, 0, -4), rotation = vec(0, 180, 0) }) end
    player:tuning("health", 1000)
    player.health = 1000
    local health, last, blows = player.health, -1, 0
    for _ = 1, 12 * 60 do
        test.step()
        if player.health < health then
            assert(game.seconds - last > 0.6)
            health, last, blows = player.health, game.seconds, blows + 1
        end
    end
    assert(blows > 5)
end

function tests.it_dies_in_mid_swing_harmlessly_and_is_cleared_away()
    local foe = enemy_ahead(FACING .. "Linger 3\n")
    await(foe, "telegraph")
    foe:hurt(100, player)
    bot.wait(2)
    test.equal({ foe.current_state, foe.solid, foe:part("figure").clip, player.health }, { "die", false, "die", 100 })
    bot.wait(1.2)
    test.equal(foe.exists, false)
end

local WALL = "Box\nSize 49.5 3 0.3\nPosition -25.25 1.5 -5\nBox\nSize 49.5 3 0.3\nPosition 25.25 1.5 -5\n"

function tests.a_closed_door_holds_it_back_until_it_opens()
    local foe = enemy_ahead("Patience 60\n" .. WALL .. "Entity door\nName door\nPosition 0 1.05 -5\nSlide 0 2.2 0\n")
    foe:alert()
    bot.wait(6)
    assert(foe.position.z < -5 and player.health == 100)
    level.find("door"):open()
    bot.wait_until(function() return player.health < 100 end, 8)
end

function tests.it_sees_and_comes_through_a_portal()
    local foe = enemy_ahead("Box\nSize 100 3 0.3\nPosition 0 1.5 -5\nPortal\nName far\nLink near\nPosition 0 1.35 -14\n"
        .. "Portal\nName near\nPosition 6 1.35 0\nRotation 0 -90 0\n")
    bot.wait_until(function() return player.health < 100 end, 10)
    test.equal(test.events("teleport")[1].name, "foe")
    assert(foe.position.z > -5)
end

function tests.a_save_in_mid_telegraph_goes_on()
    await(enemy_ahead(FACING .. "Attacks chop\n"), "telegraph")
    test.save_and_load()
    bot.wait(1.2)
    test.equal(player.health, 80)
end

return tests
