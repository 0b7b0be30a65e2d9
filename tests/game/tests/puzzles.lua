local bot = require("kit/scripts/bot")
local room = require("support/room")
local tests = {}

---@param prefab string
---@param position string
---@param yaw? number
---@return string block It is named after its prefab.
local function place(prefab, position, yaw)
    return ("Entity %s\nName %s\nPosition %s\nRotation 0 %d 0\n"):format(prefab, prefab, position, yaw or 0)
end

---@param at string
---@param turn string
---@param other_at string
---@param other_turn string
---@return string blocks
local function portals(at, turn, other_at, other_turn)
    return ("Portal\nName a\nLink b\nPosition %s\nRotation %s\nPortal\nName b\nPosition %s\nRotation %s\n")
        :format(at, turn, other_at, other_turn)
end

---@param position string
---@return string block
local function wall(position)
    return "Box\nName wall\nSize 4 4 0.2\nPosition " .. position .. "\n"
end

local door = "Entity door\nName door\nPosition 20 1.05 0\nSlide 0 2 0\nSeconds 0.1\n"

---@param name string
---@return boolean
local function has_risen(name)
    return level.find(name).position.y > level.find(name).home.y + 1
end

---@return Entity
local function next_pellet()
    bot.wait_until(function() return level.all("pellet")[1] end, 3)
    return level.all("pellet")[1]
end

---@param state string
---@param seconds number
local function await_turret(state, seconds)
    bot.wait_until(function() return level.find("turret").current_state == state end, seconds)
end

-- The turret

local facing_turret = place("turret", "0 0 -8", 180)

function tests.a_turret_primes_fires_searches_and_goes_idle_again()
    room(facing_turret .. wall("0 2 -4"))
    bot.wait(2)
    test.equal({ level.find("turret").current_state, player.health }, { "idle", 100 })
    level.find("wall").enabled = false
    await_turret("priming", 0.1)
    bot.wait(0.8)
    test.equal(player.health, 100)
    await_turret("firing", 0.2)
    bot.wait(0.5)
    test.equal(player.health, 100 - 6 * #test.events("fired"))
    assert(player.health < 90)
    level.find("wall").enabled = true
    await_turret("search", 0.1)
    local shots = #test.events("fired")
    await_turret("idle", 4.1)
    test.equal(#test.events("fired"), shots)
end

function tests.a_turret_turns_its_head_but_not_its_base_and_its_sight_ends_on_what_it_meets()
    room(place("turret", "4 0 -4", 180) .. "Range 7\n" .. wall("4 2 2.1"))
    local turret = assert(level.find("turret"))
    await_turret("firing", 2)
    test.near(turret:part("head").forward, vec(-1, 0, 1):unit(), 0.05)
    test.near(turret.forward, vec(0, 0, 1))
    test.near(turret:part("sight").to.z, 0.35 - math.sqrt(32), 0.03)
    player:teleport(vec(0, 0, -20))
    await_turret("idle", 5)
    bot.wait(0.5)
    test.near(turret:part("sight").to.z, -6)
end

function tests.a_turret_speaks_with_subtitles()
    room(facing_turret)
    bot.wait(0.3)
    test.equal({ ui.get("speaker"), ui.get("subtitle") }, { "Sentry", "Halt. Who goes there?" })
end

function tests.a_turret_does_not_see_behind_it_or_beyond_its_range()
    room(place("turret", "0 0 -8") .. "Entity turret\nPosition 0 0 12\nRange 10")
    bot.wait(3)
    test.equal(#test.events("spotted"), 0)
end

function tests.a_turret_shoots_through_portals_and_the_hud_points_at_the_portal()
    room(place("turret", "20 0 0") .. portals("20 1.35 -4", "0 0 0", "-4 1.35 0", "0 90 0"))
    bot.wait_until(function() return player.health < 100 end, 2)
    test.step()
    test.equal(ui.get("damage").angle, 270)
    level.find("a").enabled = false
    test.look(90, 0)
    test.step(2)
    test.equal(ui.get("damage").angle, 0)
    bot.wait(2)
    test.equal(ui.get("damage"), nil)
end

function tests.a_turret_that_is_walked_into_falls_over_and_dies()
    room(place("turret", "0 0 -3") .. "Signal died door open\n" .. door)
    test.move(0, 1)
    await_turret("falling", 3)
    test.move(0, 0)
    await_turret("dead", 2)
    player:teleport(vec(0, 0, -12))
    bot.wait(3)
    test.equal({ player.health, has_risen("door"), level.find("turret"):part("sight").enabled }, { 100, true, false })
end

function tests.a_thrown_cube_knocks_a_turret_over()
    room(place("turret", "0 0 -4.5") .. place("cube", "0 0.35 -1.3"))
    bot.use("cube")
    test.look(0, 8)
    bot.wait(0.5)
    test.tap("primary")
    await_turret("dead", 4)
end

function tests.a_hard_blow_from_any_body_topples_a_turret_and_a_nudge_does_not()
    for speed, state in pairs({ [1.5] = "idle", [8] = "dead" }) do
        room(place("turret", "0 0 -8") .. "Box\nSize 0.4 0.4 0.4\nMass 10\nPosition 0 1.1 -8.5\nVelocity 0 0 " .. speed)
        bot.wait(3)
        test.equal(level.find("turret").current_state, state)
    end
end

function tests.a_turret_that_drops_through_a_portal_dies()
    room(place("turret", "0 0 -8") .. portals("0 0 -8", "-90 0 0", "10 1.4 0", "90 0 0"))
    await_turret("dead", 3)
    assert(level.find("turret").position.x > 7)
end

function tests.a_carried_turret_holds_its_fire_and_works_again_when_it_is_put_down()
    room(place("turret", "0 0 -1.3", 180))
    bot.use(vec(0, 1.05, -1.3))
    bot.wait(3)
    test.equal({ player.carrying, player.health }, { level.find("turret"), 100 })
    test.look(0, -20)
    bot.wait(0.5)
    test.tap("use")
    await_turret("firing", 2)
end

function tests.a_turret_that_is_carried_through_a_portal_lives()
    room(place("turret", "0 0 -1.3") .. portals("0 1.35 -5", "0 0 0", "20 1.35 0", "0 180 0"))
    bot.use(vec(0, 1.05, -1.3))
    bot.walk_through("a")
    bot.wait(2)
    test.equal({ player.carrying, #test.events("toppled") }, { level.find("turret"), 0 })
    assert(level.find("turret").position.x > 19)
end

function tests.a_turret_goes_on_firing_after_a_load_and_stays_dead_until_it_is_reset()
    room(facing_turret)
    await_turret("firing", 2)
    test.save_and_load()
    bot.wait(0.5)
    assert(player.health < 90)
    level.find("turret"):hurt(100)
    bot.wait(3)
    test.save_and_load()
    test.equal(level.find("turret").current_state, "dead")
    assert(level.find("turret").up.y < 0.5)
    level.find("turret"):reset()
    await_turret("firing", 2)
end

-- Pellets

local launcher = place("launcher", "10 1.4 0")

function tests.a_pellet_bounces_expires_and_is_replaced()
    room(launcher .. "Life 2\n" .. wall("10 2 -8"))
    local pellet = next_pellet()
    test.near(pellet.velocity, vec(0, 0, -6))
    bot.wait(1.8)
    test.near(pellet.velocity, vec(0, 0, 6))
    test.equal(#level.all("pellet"), 1)
    bot.wait(0.3)
    test.equal({ pellet.exists, #test.events("expired") }, { false, 1 })
    assert(next_pellet() ~= pellet)
end

function tests.a_pellet_passes_portals_and_kills_the_player()
    room(launcher .. portals("10 1.35 -4", "0 0 0", "4 1.35 0", "0 -90 0"))
    next_pellet()
    bot.wait_until(function() return player.health == 0 end, 2)
    test.step()
    test.equal(ui.get("damage").angle, 90)
end

function tests.a_pellet_kills_a_turret()
    room(place("launcher", "10 1.05 0") .. place("turret", "10 0 -5"))
    await_turret("dead", 5)
end

function tests.a_launcher_fires_only_while_it_is_switched_on()
    room(launcher .. "Active off")
    bot.wait(4)
    test.equal(#test.events("launched"), 0)
    level.find("launcher"):switch_on()
    next_pellet():destroy()
    level.find("launcher"):switch_off()
    bot.wait(4)
    test.equal(#test.events("launched"), 1)
end

local catcher = place("catcher", "10 1.4 -10")

function tests.a_catcher_takes_a_pellet_in_flight_over_a_load_and_signals_a_door_and_a_lift()
    room(launcher .. catcher .. "Signal caught door open\nSignal caught lift raise\n" .. door ..
        place("lift", "-10 0 0") .. "Mode signal")
    next_pellet()
    test.save_and_load()
    bot.wait_until(function() return #level.all("pellet") == 0 end, 2)
    bot.wait(2)
    test.equal({ has_risen("door"), has_risen("lift"), #test.events("expired") }, { true, true, 0 })
end

function tests.a_catcher_with_a_stay_lets_go_and_can_catch_again()
    room(launcher .. catcher .. "Stay 0.5")
    bot.wait(5.4)
    test.equal({ #test.events("caught"), #test.events("released") }, { 2, 2 })
end

local glass = place("glass", "10 1.5 -7")

function tests.glass_turns_back_an_ordinary_pellet()
    room(launcher .. glass .. catcher)
    local pellet = next_pellet()
    bot.wait(1.5)
    test.equal({ pellet.velocity.z > 0, pellet.green, #test.events("caught") }, { true, false, 0 })
end

function tests.a_pellet_that_passes_through_a_cube_turns_green_and_passes_glass()
    room(launcher .. glass .. catcher .. place("cube", "10 1.35 -4") .. "Box\nPosition 10 0.5 -4")
    local pellet = next_pellet()
    bot.wait(0.7)
    test.equal({ pellet.green, #test.events("bounced") }, { true, 0 })
    test.save_and_load()
    bot.wait(1)
    test.equal(#test.events("caught"), 1)
    test.near(level.find("cube").position, vec(10, 1.35, -4), 0.05)
end

function tests.glass_stops_the_player()
    room(place("glass", "0 1.5 -3"))
    test.move(0, 1)
    bot.wait(2)
    test.near(player.position.z, -2.61, 0.02)
end

-- Cubes and buttons

local button = place("floor_button", "0 0 -5") .. "Signal pressed door open\nSignal released door close\n" .. door

function tests.a_floor_button_is_down_only_while_the_player_is_on_it()
    room(button)
    bot.walk_to("floor_button")
    bot.wait(0.5)
    assert(has_risen("door"))
    bot.walk_to(vec(0, 0, 0))
    test.equal({ has_risen("door"), #test.events("pressed"), #test.events("released") }, { false, 1, 1 })
end

function tests.a_cube_is_carried_to_a_button_and_holds_it_down_over_a_load()
    room(button .. place("cube", "0 0.35 -1.3"))
    bot.use("cube")
    bot.walk_to("floor_button", 1.5)
    bot.wait(0.3)
    test.tap("use")
    bot.wait(1)
    test.save_and_load()
    bot.wait(1)
    assert(has_risen("door"))
    level.find("cube"):dissolve()
    bot.wait(0.6)
    assert(not has_risen("door"))
end

function tests.a_floor_button_adds_up_light_things()
    room(button .. "Box\nMass 6\nSize 0.3 0.3 0.3\nPosition -0.3 0.4 -5\n" ..
        "Box\nName second\nMass 6\nSize 0.3 0.3 0.3\nPosition 0.3 0.4 -5\nEnabled off")
    bot.wait(1)
    assert(not has_risen("door"))
    level.find("second").enabled = true
    bot.wait(1)
    assert(has_risen("door"))
end

function tests.a_cube_that_falls_out_of_the_level_comes_back()
    room(place("cube", "0 0.35 -5"))
    level.find("cube").position = vec(60, 1, 0)
    bot.wait(5)
    test.near(level.find("cube").position, vec(0, 0.35, -5), 0.03)
end

-- Lasers

local laser = place("laser", "10 1.4 0")
local lens_signals = "Signal lit door open\nSignal darkened door close\n" .. door

function tests.a_laser_lights_a_receiver_through_glass_until_a_cube_blocks_it()
    room(laser .. glass .. place("laser_receiver", "10 1.4 -10") .. lens_signals .. "Box\nPosition 10 0.5 -4")
    bot.wait(1)
    test.save_and_load()
    bot.wait(1)
    test.equal({ has_risen("door"), #test.events("darkened") }, { true, 0 })
    level.spawn("cube", { position = vec(10, 1.35, -4) })
    bot.wait(0.5)
    assert(not has_risen("door"))
    test.near(level.find("laser"):part("beam").to.z, -2.96, 0.02)
end

function tests.a_laser_lights_a_receiver_through_portals_while_it_is_switched_on()
    room(laser .. portals("10 1.35 -4", "0 0 0", "-10 1.35 0", "0 180 0") .. place("laser_receiver", "-10 1.4 -6") ..
        lens_signals)
    bot.wait(0.5)
    assert(has_risen("door"))
    level.find("laser"):switch_off()
    bot.wait(0.5)
    test.equal({ has_risen("door"), level.find("laser"):part("beam").enabled }, { false, false })
end

function tests.a_receiver_with_a_stay_of_0_is_lit_for_good()
    room(laser .. place("laser_receiver", "10 1.4 -10") .. "Stay 0\n" .. lens_signals)
    bot.wait(0.5)
    level.find("laser"):switch_off()
    bot.wait(2)
    assert(has_risen("door"))
end

function tests.a_laser_burns_the_player()
    room(place("laser", "0 1.4 5"))
    bot.wait(0.9)
    test.equal({ player.health, ui.get("damage").angle }, { 60, 180 })
end

-- The field

local field = place("field", "0 1.5 -3")

function tests.a_field_clears_the_portals_of_a_player_who_walks_through_it_but_not_fixed_ones()
    room(field .. wall("0 2 6") .. place("orange_portal", "20 1.35 0") .. "Fixed on")
    player:give("portal_gun")
    test.step()
    bot.shoot("primary", "wall")
    assert(ui.get("blue_portal"))
    bot.walk_to(vec(0, 0, -5))
    assert(not ui.get("blue_portal") and level.find("orange_portal").enabled)
end

function tests.a_field_stops_the_guns_shots()
    room(field .. wall("0 2 -6"))
    player:give("portal_gun")
    test.step()
    test.tap("primary")
    bot.wait(1)
    assert(not ui.get("blue_portal"))
    level.find("field").enabled = false
    test.tap("primary")
    bot.wait(1)
    assert(ui.get("blue_portal"))
end

---@param blocks string
local function carry_cube_through(blocks)
    room(blocks)
    bot.use("cube")
    bot.walk_to(vec(0, 0, -6))
    bot.wait(1.5)
end

local cube = place("cube", "0 0.35 -1.3")

function tests.a_field_sends_a_carried_cube_home()
    carry_cube_through(field .. cube)
    test.equal(player.carrying, nil)
    test.near(level.find("cube").position, vec(0, 0.35, -1.3), 0.03)
end

function tests.a_field_destroys_a_cube_that_does_not_return()
    carry_cube_through(field .. cube .. "Returns off")
    test.equal(level.find("cube"), nil)
end

function tests.a_field_can_let_cubes_pass()
    carry_cube_through(field .. "Cubes pass\n" .. cube)
    assert(player.carrying and player.carrying == level.find("cube"))
end

return tests
