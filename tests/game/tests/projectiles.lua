local bot = require("kit/scripts/bot")
local room = require("support/room")
local tests = {}

local wall = "Box\nName wall\nSize 4 4 0.001\nPosition 5 2 -5\n"

function tests.a_projectile_bounces_off_the_thinnest_wall_at_any_speed()
    for _, speed in ipairs { 3, 60, 900 } do
        room(wall .. "Projectile\nName shot\nPosition 5 1 0\nBounce 0.5\nVelocity 0 0 -" .. speed)
        bot.wait_until(function() return #test.events("hit") > 0 end, 3)
        test.equal(test.events("hit"), { { name = "shot", target = "wall" } })
        test.near(level.find("shot").position, vec(5, 1, -4.9))
        test.near(level.find("shot").velocity, vec(0, 0, speed / 2))
    end
end

function tests.it_goes_through_the_tags_that_it_passes_as_does_a_ray()
    room(wall .. "Tag glass\nProjectile\nName shot\nPosition 5 1 0\nVelocity 0 0 -10\nPasses mesh glass\n")
    bot.wait(1)
    test.near(level.find("shot").position, vec(5, 1, -10))
    assert(space.ray(vec(5, 1, 0), vec(0, 0, -1), 9, { passes = "mesh" }))
    assert(not space.ray(vec(5, 1, 0), vec(0, 0, -1), 9, { passes = "glass" }))
end

function tests.it_leaves_its_owner_and_can_strike_them_on_the_way_back()
    room("Box\nSize 4 4 1\nPosition 0 2 -5\n")
    level.spawn("Projectile", { position = vec(0, 1, 0), velocity = vec(0, 0, -10), owner = player })
    bot.wait(1)
    test.equal(test.events("hit")[2].target, "player")
end

function tests.the_player_can_walk_into_a_slow_one()
    room("Projectile\nPosition 0 1 -2\nVelocity 0 0 -0.5\nProjectile\nPosition 0 1.2 -9\n")
    test.move(0, 1)
    bot.wait(3)
    test.equal(#test.events("hit"), 2)
end

function tests.with_gravity_it_follows_a_parabola_and_comes_to_rest()
    room("Projectile\nName shot\nPosition 5 5.1 0\nVelocity 2 0 0\nGravity 10\nBounce 0.4\n")
    bot.wait(0.5)
    test.near(level.find("shot").position, vec(6, 3.85, 0), 1e-4)
    bot.wait(5)
    local hits = #test.events("hit")
    bot.wait(1)
    test.equal(#test.events("hit"), hits)
    test.near(level.find("shot").position.y, 0.1)
end

function tests.a_fast_one_enters_a_thin_trigger()
    room("Trigger\nName gate\nSize 2 2 0.01\nPosition 5 1 -7\nProjectile\nName shot\nPosition 5 1 0\nVelocity 0 0 -300")
    test.step(5)
    test.equal(test.events("enter"), { { name = "gate", target = "shot" } })
    test.equal(#test.events("leave"), 1)
end

return tests
