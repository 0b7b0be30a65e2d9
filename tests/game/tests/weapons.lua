local bot = require("kit/scripts/bot")
local room = require("support/room")
local tests = {}

local function armed(item, blocks)
    room(blocks)
    player:give(item)
    bot.wait(0.3)
    return level.find("foe")
end

---A character that is too heavy to be knocked out of reach.
local function foe(place, more)
    return "Character\nName foe\nHealth 1000\nMass 1e6\nWeapon weapons/club.toml\nRotation 0 180 0\nPosition " .. place
        .. "\n" .. (more or "")
end

local function moves()
    local names = {}
    for _, event in ipairs(test.events("move")) do names[#names + 1] = event.name == "player" and event.move or nil end
    return table.concat(names, " ")
end

function tests.early_presses_are_kept_and_make_a_combo_of_three()
    local target = armed("sword", foe("0 0 -1.8"))
    test.tap("primary")
    for _, move in ipairs { "slash", "backslash" } do
        bot.wait_until(function() return player.current_move == move end, 1)
        test.equal(player.move_phase, "startup")
        test.tap("primary")
    end
    bot.wait(2)
    test.equal({ moves(), target.health }, { "slash backslash thrust", 930 })
end

function tests.a_combo_that_is_left_too_long_starts_again()
    armed("sword")
    for _, wait in ipairs { 0.7, 1.2, 1 } do
        test.tap("primary")
        bot.wait(wait)
    end
    test.equal(moves(), "slash backslash slash")
end

function tests.a_move_harms_only_while_it_is_active_and_then_cools_down()
    local target = armed("sword", foe("0 0 -1.8"))
    test.tap("heavy")
    test.near(player.time_to_strike, 0.45 - 1 / 60, 1e-6)
    bot.wait_until(function() return target.health < 1000 end, 1)
    test.equal({ player.move_phase, target.health, target.staggered }, { "active", 950, true })
    bot.wait_until(function() return not player.current_move end, 2)
    assert(not player:attack("heavy"))
    bot.wait(0.8)
    assert(player:attack("heavy"))
end

function tests.poise_shrugs_off_a_heavy_blow()
    local target = armed("sword", foe("0 0 -1.8", "Poise 1\n"))
    test.tap("heavy")
    bot.wait(0.7)
    test.equal({ target.health, target.staggered }, { 950, false })
end

function tests.the_trail_is_laid_only_while_the_blade_cuts()
    armed("sword")
    local trail = player.eye.children[1]:part("trail")
    test.tap("heavy")
    while player.current_move do
        test.equal(trail.emitting, player.move_phase == "active")
        test.step()
    end
end

function tests.a_hit_pauses_the_swing_and_knocks_back()
    local function length_of_swing(blocks)
        armed("sword", blocks)
        local from = game.seconds
        test.tap("primary")
        bot.wait_until(function() return not player.current_move end, 2)
        return game.seconds - from
    end
    local in_air = length_of_swing()
    test.near(length_of_swing("Character\nName foe\nHealth 100\nPosition 0 0 -1.8\n") - in_air, 0.06, 0.01)
    assert(level.find("foe").position.z < -1.9)
end

function tests.what_comes_into_reach_halfway_is_hit_once_and_not_by_the_next_swing_at_air()
    local target = armed("sword", "Box\nName foe\nHealth 100\nSize 0.3 2 0.3\nPosition 1 1 -9\n")
    test.tap("primary")
    bot.wait_until(function() return player.move_phase == "active" end, 1)
    test.step(2)
    target.position = vec(1, 1, -1.5)
    bot.wait(1.5)
    test.equal(target.health, 80)
    bot.walk_to(vec(-5, 0, 0))
    test.tap("primary")
    bot.wait(1)
    test.equal(#test.events("hit"), 1)
end

function tests.a_thin_post_anywhere_on_the_arc_is_hit()
    for degrees = -45, 45, 7 do
        local at = vec(0, 1.5, -1.9):rotated(vec(0, degrees, 0))
        local post = "Box\nName foe\nHealth 100\nSize 0.12 3 0.12\nPosition %g 1.5 %g\n"
        local target = armed("sword", post:format(at.x, at.z))
        test.tap("primary")
        bot.wait(0.5)
        test.equal(target.health, 80)
    end
end

function tests.a_wall_stops_the_blade_but_a_passage_does_not()
    local target = armed("sword", foe("0 0 -1.2") .. "Box\nSize 9 4 0.01\nPosition 0 2 -0.7\n")
    test.tap("primary")
    bot.wait(1)
    test.equal(target.health, 1000)
    local passage = "Box\nSize 0.1 4 9\nPosition 0.5 2 0\nBox\nSize 0.1 4 9\nPosition -0.5 2 0\n"
    target = armed("sword", foe("0 0 -1.8") .. passage)
    test.tap("primary")
    bot.wait(1)
    test.equal(target.health, 980)
end

function tests.blades_and_bullets_reach_through_a_portal()
    local pair = "Portal\nLink far\nPosition 0 1.35 -1\nPortal\nName far\nPosition 20 1.35 0\n"
    for item, left in pairs { sword = 980, pistol = 966 } do
        local target = armed(item, foe("20 0 1") .. pair)
        test.look(0, -5)
        test.tap("primary")
        bot.wait(1)
        test.equal(target.health, left)
    end
end

function tests.only_a_timely_parry_from_the_front_staggers_the_attacker()
    for _, case in ipairs { { 0.15, 0, true }, { 0.48, 0, false }, { 0.15, 180, false } } do
        local attacker = armed("sword", foe("0 0 -1.8"))
        test.look(case[2], 0)
        attacker:attack("chop")
        bot.wait_until(function() return attacker.time_to_strike <= case[1] end, 1)
        test.tap("secondary")
        bot.wait(0.7)
        test.equal({ player.health, attacker.staggered }, { case[3] and 100 or 90, case[3] })
        test.equal(ui.get("damage") == nil, case[3])
    end
end

function tests.a_parry_returns_a_projectile_to_hurt_its_sender()
    local attacker = armed("sword", foe("0 0 -8"))
    attacker:face(player)
    attacker:attack("throw")
    bot.wait(0.7)
    test.tap("secondary")
    bot.wait(1.5)
    test.equal({ player.health, attacker.health }, { 100, 985 })
    attacker:attack("throw")
    bot.wait(1.5)
    test.equal(player.health, 85)
end

function tests.a_character_can_parry_the_player_and_spares_its_team()
    local mate = "Character\nName mate\nTeam red\nHealth 9\nPosition 1 0 -1\n"
    local guard = armed("sword", foe("0 0 -1.8", "Team red\n") .. mate)
    guard:attack("guard")
    test.look(25, 0)
    bot.wait(0.2)
    test.tap("heavy")
    bot.wait(0.8)
    test.equal({ player.staggered, guard.health }, { true, 1000 })
    bot.wait(2)
    guard:attack("chop")
    bot.wait(1)
    test.equal({ player.health, level.find("mate").health }, { 90, 9 })
end

function tests.a_save_in_a_swing_goes_on_with_it()
    armed("sword", foe("0 0 -1.8"))
    test.tap("heavy")
    test.save_and_load()
    bot.wait(1)
    test.equal(level.find("foe").health, 950)
end

function tests.a_gun_spends_rounds_kicks_and_reloads_from_the_inventory()
    local target = armed("pistol", foe("0 0 -8"))
    player:give("bullets", { count = 4 })
    for shot = 1, 6 do
        test.look(0, -3)
        test.tap("primary")
        assert(player.pitch > -1)
        bot.wait(0.4)
        test.near(player.pitch, -3, 1e-6)
        test.equal(ui.get("ammo"), 6 - shot)
    end
    test.equal(target.health, 1000 - 6 * 34)
    test.tap("primary")
    bot.wait(1.5)
    test.equal({ ui.get("ammo"), ui.get("spare_ammo") }, { 4, 0 })
    test.tap("reload")
    assert(not player.current_move)
end

function tests.aiming_narrows_the_spread()
    local function hits(aims)
        local target = armed("pistol", "Box\nName foe\nHealth 1e4\nSize 0.3 0.3 0.1\nPosition 0 1.65 -30\n")
        if aims then test.press("secondary") end
        for _ = 1, 6 do
            test.look(0, 0)
            test.tap("primary")
            bot.wait(0.4)
        end
        test.release("secondary")
        return (1e4 - target.health) / 34
    end
    test.equal(hits(true), 6)
    assert(hits(false) < 4)
end

function tests.the_weapon_in_hand_eases_between_its_poses()
    armed("sword")
    local sword = player.eye.children[1]
    bot.wait(0.5)
    local idle, before = sword.position, sword.position
    test.move(0, 1)
    test.press("sprint")
    for _ = 1, 60 do
        test.step()
        assert(sword.position:distance(before) < 0.04)
        before = sword.position
    end
    assert(sword.position.y < idle.y - 0.05)
end

return tests
