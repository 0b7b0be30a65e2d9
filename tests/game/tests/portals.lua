local bot = require("kit/scripts/bot")
local hall = require("support/hall")
local tests = {}

local places = {
    north = "0 1.35 -10\nRotation 0 0 0", east = "10 1.35 0\nRotation 0 -90 0", high = "10 6 0\nRotation 0 -90 0",
    floor = "-5 0 5\nRotation -90 0 0", floor2 = "5 0 5\nRotation -90 0 0", ceiling = "-5 10 5\nRotation 90 0 0",
    south = "0 1.35 10\nRotation 0 180 0", free = "0 1.35 -3\nRotation 0 0 0",
}

---The hall, with portals `a` and `b` in two of those places.
local function linked(a, b, blocks)
    local portal = "Portal\nShape oval\nName %s\nPosition %s\n"
    hall(portal:format("a", places[a]) .. "Link b\n" .. portal:format("b", places[b]) .. (blocks or ""))
    return level.find("a"), level.find("b")
end

local function crossings(name)
    local count = 0
    for _, event in ipairs(test.events("teleport")) do
        if event.name == name and event.portal then count = count + 1 end
    end
    return count
end

local function wait_for_crossing(name)
    local before = crossings(name)
    bot.wait_until(function() return crossings(name) > before end, 10)
end

local function assert_in_hall(place)
    assert(math.abs(place.x) <= 10 and math.abs(place.z) <= 10 and place.y > -0.91 and place.y < 10, tostring(place))
end

local crate = "Box\nName crate\nSize 0.6 0.6 0.6\nMass 10\n"

function tests.a_walk_through_walls_keeps_its_pace_and_its_footing()
    linked("north", "east")
    test.move(0, 1)
    test.step(30)
    local before = player.position
    for _ = 1, 150 do
        test.step()
        assert(player.grounded)
        test.near(player.velocity:length(), 5, 1e-4)
        test.near(player.position.y, 0, 1e-3)
    end
    test.near(player.position, vec(10 - (12.5 - (10 + before.z)), 0, 0), 1e-3)
    test.equal(test.events("teleport")[1], { name = "player", portal = "a", target = "b" })
end

function tests.a_fall_at_20_leaves_by_a_floor_a_wall_and_a_ceiling_at_20()
    for exit, normal in pairs { floor2 = vec(0, 1, 0), high = vec(-1, 0, 0), ceiling = vec(0, -1, 0) } do
        linked("floor", exit)
        player:tuning("fall_damage", 10)
        player:teleport(vec(-5, 1.1, 5))
        player.velocity = vec(0, -math.sqrt(400 - 40 * 2), 0)
        test.look(30, -60)
        wait_for_crossing("player")
        test.near(player.velocity, normal * 20, 0.34)
        test.equal({ player.health, test.events("land") }, { 100, {} })
        player:tuning("fall_damage", 0)
        player:tuning("gravity", 0.01)
        player.velocity = normal * 3
        bot.wait(1)
        test.near(player.eye.right.y, 0, 1e-9)
        test.near(player.eye.world_position, player.position + vec(0, 1.65, 0), 1e-6)
    end
end

function tests.a_stroll_out_of_a_floor_is_lifted_enough_to_step_clear()
    linked("north", "floor")
    player:teleport(vec(0, 0, -9))
    test.move(0, 0.3)
    wait_for_crossing("player")
    test.near(player.velocity.y, 7.5, 0.05)
    test.move(1, 0)
    bot.wait(1.5)
    assert(player.grounded)
    test.equal(crossings("player"), 1)
end

function tests.falls_between_two_floors_keep_their_height()
    linked("floor", "floor2")
    player:teleport(vec(-5, 5, 5))
    bot.wait(60)
    local highest = 0
    for _ = 1, 200 do
        test.step()
        highest = math.max(highest, player.position.y)
    end
    test.near(highest, 5, 0.2)
end

function tests.the_rim_holds_a_player_who_is_half_in()
    for _, side in ipairs { -1, 1 } do
        linked("north", "east")
        player:teleport(vec(0, 0, -9.99))
        test.move(side, 0)
        for _ = 1, 300 do
            test.step()
            assert_in_hall(player.position)
            local depth = math.min(10 + player.position.z, 10 - player.position.x)
            assert(depth > 0.34 or math.min(math.abs(player.position.x), math.abs(player.position.z)) < 0.8)
        end
    end
end

function tests.a_portal_that_closes_or_moves_puts_what_was_in_it_back_outside()
    for entry, inside in pairs { north = vec(0, 0, -9.95), floor = vec(-5, -0.8, 5) } do
        for _, change in ipairs {
            function(a) a.enabled = false end,
            function(a) a.position, a.rotation = vec(-10, 5, 0), vec(0, 90, 0) end,
            function(_, b) b:destroy() end,
        } do
            local a, b = linked(entry, "east", crate .. "Position 3 0.3 3\n")
            local box = level.find("crate")
            player:teleport(inside + vec(0, 0.8, 0))
            bot.wait_until(function() return player.position.y < inside.y + 0.2 end, 1)
            box.position = vec(9.95, 1.5, 0)
            test.step()
            change(a, b)
            bot.wait(2)
            assert(player.grounded and player.position.z > -9.66, tostring(player.position))
            test.near(player.position.y, 0, 0.01)
            assert_in_hall(box.position)
        end
    end
end

function tests.moving_the_partner_leaves_a_player_standing_in_the_opening()
    local _, b = linked("north", "east")
    player:teleport(vec(0, 0, -9.95))
    b.position, b.rotation = vec(-10, 1.35, 0), vec(0, 90, 0)
    bot.wait(1)
    test.near(player.position, vec(0, 0, -9.95))
    test.move(0, 1)
    bot.wait(0.5)
    assert(player.position.x < -7 and player.grounded)
end

function tests.a_free_portal_is_not_there_from_behind()
    linked("free", "east")
    player:teleport(vec(0, 0, -6), 180)
    test.equal(space.ray(player.eye, vec(0, 0, 1), 50).entity, level.find("south"))
    bot.walk_to(vec(0, 0, 0))
    test.equal(crossings("player"), 0)
    bot.walk_through("a")
    test.near(player.position, vec(10, 0, 0), 0.1)
end

function tests.a_wall_of_tiles_opens_whether_the_portal_is_on_it_before_it_or_in_it()
    local tiles = ""
    for i = 0, 35 do
        tiles = tiles .. ("Box\nSize 0.5 0.5 0.2\nPosition %g %g -3.1\n"):format(i % 6 / 2 - 1.25, i // 6 / 2 + 0.25)
    end
    for _, z in ipairs { -3, -2.99, -3.01 } do
        linked("free", "east", tiles).position = vec(0, 1.35, z)
        test.step()
        test.equal(space.ray(vec(0.1, 1.4, 0), vec(0, 0, -1), 50).entity, level.find("west"))
        test.equal(space.ray(vec(0.1, 1.4, -6), vec(0, 0, 1), 50).hops, 0)
        bot.walk_through("a")
        bot.walk_to(vec(8, 0, 0))
        bot.walk_through("b")
        bot.walk_to(vec(0, 0, 0))
    end
end

function tests.a_portal_that_glides_over_a_body_takes_it()
    local a = linked("free", "east", crate .. "Position 0 0.3 -2\n")
    a.shape, level.find("b").shape = "rectangle", "rectangle"
    a:move_to(vec(0, 1.35, -1), 1)
    bot.wait(3)
    test.equal(crossings("crate"), 1)
    assert(level.find("crate").position.x > 8)
end

function tests.rays_and_sight_go_through()
    linked("north", "east", "Box\nName screen\nSize 1 3 3\nPosition 2 1.5 0\nBox\nName mark\nPosition 5 1 0\n")
    local hit = space.ray(vec(0, 1, 0), vec(0, 0, -1), 50)
    test.equal({ hit.entity, hit.hops }, { level.find("mark"), 1 })
    test.near(hit.distance, 14.5, 1e-4)
    test.near(hit.position, vec(5.5, 1, 0), 1e-4)
    test.near(hit.direction, vec(-1, 0, 0), 1e-6)
    assert(not space.ray(vec(0, 1, 0), vec(0, 0, -1), 14))
    test.equal(space.ray(vec(0, 1, 0), vec(0, 0, -1), 50, { portals = false }).entity, level.find("north"))
    local seen = space.sightings(vec(0, 1, 0), level.find("mark"), 50)
    test.equal(#seen, 1)
    test.near(seen[1], vec(0, 1, -15), 1e-4)
    test.equal(space.sightings(vec(0, 1, 0), level.find("mark"), 14), {})
    assert(not space.clear(vec(0, 1, 0), vec(0, 1, -12)))
end

function tests.a_ray_between_facing_portals_ends_and_can_meet_the_player_from_behind()
    linked("north", "south")
    assert(not space.ray(player.eye, vec(0, 0, -1), math.huge))
    local hit = space.ray(vec(0, 1, 0), vec(0, 0, -1), math.huge, { player = true })
    test.equal({ hit.entity, hit.hops }, { player, 1 })
    test.near(hit.distance, 19.65, 1e-3)
end

function tests.the_use_action_reaches_through()
    linked("north", "east", "Point\nName knob\nPosition 9.2 1.65 0.1\nSignal use knob disable\n")
    player:teleport(vec(0, 0, -9))
    bot.use(vec(0, 1.65, -10))
    assert(not level.find("knob").enabled)
end

function tests.a_body_falls_when_a_portal_opens_under_it_and_keeps_its_speed()
    local a = linked("floor", "high", crate .. "Position -5 0.3 5\n")
    local box = level.find("crate")
    a.enabled = false
    bot.wait(4)
    a.enabled = true
    wait_for_crossing("crate")
    test.near(box.velocity.x, -math.sqrt(2 * 20 * 0.3), 0.2)
    box.position, box.velocity, box.spin = vec(-5, 5, 5), vec(0, -10, 0), vec(0, 90, 0)
    wait_for_crossing("crate")
    test.near(box.velocity.x, -math.sqrt(100 + 200), 0.2)
    test.near(box.spin:unit(), vec(1, 0, 0))
end

function tests.a_body_in_the_opening_is_solid_at_both_ends_and_meets_what_is_there()
    linked("north", "east", crate .. "Position 0 0.3 -9.9\nBox\nName block\nSize 1 1 1\nPosition 8 0.5 0\n")
    level.find("a").shape, level.find("b").shape = "rectangle", "rectangle"
    local box = level.find("crate")
    box.position, box.rotation, box.velocity = vec(0, 0.3, -9.9), vec(0, 0, 0), vec(0, 0, 0)
    bot.wait(1)
    test.near(box.position, vec(0, 0.3, -9.9))
    test.near(space.ray(vec(9.9, 0.3, 2), vec(0, 0, -1), 5).distance, 1.7)
    test.equal(space.ray(vec(9.7, 0.3, 2), vec(0, 0, -1), 5), nil)
    level.find("block").position = vec(9.3, 0.5, 0)
    box:push(vec(0, 0, -50))
    bot.wait(1)
    assert(box.position.z > -9.91 and crossings("crate") == 0, "it went through the block")
end

function tests.a_body_is_pushed_back_through_by_its_far_half()
    linked("north", "east", crate .. "Position 3 0.3 3\n")
    level.find("a").shape, level.find("b").shape = "rectangle", "rectangle"
    level.find("crate").position = vec(0, 0.3, -9.9)
    player:teleport(vec(8, 0, 0), -90)
    test.move(0, 1)
    bot.wait(2)
    assert(crossings("player") == 1 and level.find("crate").position.z > -9)
end

function tests.a_body_is_carried_in_held_halfway_drawn_back_and_taken_through()
    linked("north", "east", crate .. "Position 0 0.3 -1.5\n")
    local box = level.find("crate")
    bot.use(box)
    bot.walk_to(vec(0, 0, -9), 0.1)
    bot.wait(1)
    test.equal({ player.carrying, crossings("crate") }, { box, 1 })
    test.near(box.position.x, 9.6, 0.2)
    test.move(0, -1)
    bot.wait(1)
    test.equal({ player.carrying, crossings("crate") }, { box, 2 })
    bot.walk_through("a")
    bot.walk_to(vec(5, 0, 0))
    test.equal({ player.carrying, crossings("crate") }, { box, 3 })
end

function tests.a_body_is_picked_up_and_thrown_through()
    linked("north", "east", crate .. "Position 9.4 0.3 0\n")
    local box = level.find("crate")
    player:teleport(vec(0, 0, -9.4))
    bot.use(vec(0, 0.5, -10.6))
    test.look(0, 0)
    bot.wait(1)
    test.equal(player.carrying, box)
    test.tap("primary")
    test.near(box.velocity, vec(-9, 0, 0), 1)
end

function tests.a_carried_body_comes_along_on_a_fling()
    linked("floor", "high", crate .. "Position 0 0.3 -1.5\n")
    bot.use("crate")
    bot.walk_to(vec(-5, 0, 9))
    bot.walk_through("a")
    bot.wait(2)
    test.equal(player.carrying, level.find("crate"))
end

function tests.pellets_across_the_rim_each_bounce_or_pass()
    for _, heading in ipairs { vec(0, 0, -1), vec(0.6, 0.1, -1):unit() } do
        linked("north", "high")
        local passed, shots = 0, {}
        for cm = 40, 120 do
            local from = vec(cm / 100, 1.35, -10) - heading * 2
            shots[cm] = level.spawn("Projectile", { position = from, velocity = heading * 12, radius = 0.15 })
        end
        for _ = 1, 30 do
            test.step()
            for _, shot in pairs(shots) do
                local at = shot.position
                assert_in_hall(at)
                assert(at.z > -9.851 or at.x < 0.83, "one is in the wall")
                test.near(shot.velocity:length(), 12, 1e-3)
            end
        end
        for _, shot in pairs(shots) do passed = passed + (shot.position.x > 4 and shot.position.y > 4 and 1 or 0) end
        assert(passed > 10 and passed < 40, passed .. " passed")
    end
end

function tests.what_is_sunk_in_the_floor_at_one_end_is_closed_at_both()
    local _, b = linked("north", "east", crate .. "Position 0 0.3 -9\nVelocity 0 0 -8\n")
    b.position = vec(10, 0.5, 0)
    local shot = level.spawn("Projectile", { position = vec(0, 0.5, -9.6), velocity = vec(0, 0, -6) })
    bot.wait(0.5)
    test.equal(test.events("teleport"), {})
    assert(shot.velocity.z > 0 or shot.position.z > -9.91)
    test.equal(space.ray(vec(0.3, 0.8, -9.9), vec(0, 0, -1), 5).entity, level.find("north"))
    test.equal(space.ray(vec(0.3, 0.9, -9.9), vec(0, 0, -1), 50).entity, level.find("west"))
end

function tests.an_endless_fall_has_a_top_speed()
    linked("floor", "ceiling", crate .. "Position -5 5 5\n")
    local shot = level.spawn("Projectile", { position = vec(-5, 5, 5.9), gravity = 20 })
    bot.wait(30)
    test.near(level.find("crate").velocity, vec(0, -60, 0), 0.5)
    test.near(shot.velocity, vec(0, -60, 0), 0.5)
end

function tests.a_fast_fall_that_clips_the_rim_keeps_its_line()
    linked("floor", "high")
    player:teleport(vec(-4.4, 8, 5))
    wait_for_crossing("player")
    test.near(player.velocity, vec(-math.sqrt(40 * 8.9), 0, 0), 0.35)
end

function tests.a_save_while_crossing_goes_on_the_same()
    local function fall(saves)
        linked("floor", "high")
        player:teleport(vec(-5.2, 3, 5.6))
        wait_for_crossing("player")
        test.step(3)
        if saves then test.save_and_load() end
        test.step(5)
        return { player.position, player.eye.world_position, player.eye.right }
    end
    test.equal(fall(true), fall(false))
end

return tests
