local bot = require("kit/scripts/bot")
local hall = require("support/hall")
local tests = {}

local function blue() return level.all("blue_portal")[1] end
local function orange() return level.all("orange_portal")[1] end

function tests.two_shots_open_a_way_and_the_crosshair_shows_which_are_placed()
    hall()
    test.equal({ ui.get("portal_gun"), ui.get("blue_portal"), ui.get("orange_portal") }, { true })
    bot.shoot("primary", vec(0, 1.65, -10))
    test.equal({ ui.get("blue_portal"), ui.get("orange_portal") }, { true })
    test.near(blue().position, vec(0, 1.35, -10))
    test.equal(space.ray(player.eye, vec(0, 0, -1), 50).hops, 0)
    bot.shoot("secondary", vec(10, 1.65, 3))
    assert(ui.get("orange_portal"))
    bot.walk_through(blue())
    test.near(player.position, vec(10, 0, 3), 0.1)
    test.near(player.yaw, 90, 0.01)
    assert(player.grounded)
    assert(blue():clear())
    test.equal({ ui.get("blue_portal"), ui.get("orange_portal") }, { nil, true })
end

function tests.it_is_taken_from_where_it_lies_and_does_not_shoot_until_then()
    hall("Entity portal_gun\nPosition 0 1.4 -1.5\n")
    player:take("portal_gun")
    bot.shoot("primary", vec(0, 3, -10))
    test.equal({ blue(), ui.get("portal_gun") }, {})
    bot.walk_to(vec(0, 0, -1.2))
    bot.shoot("primary", vec(0, 3, -10))
    test.near(blue().position, vec(0, 3, -10))
end

function tests.a_shot_slides_out_of_corners_and_off_edges()
    hall("Box\nSize 2 3 0.2\nPosition 5 5 -5\n")
    bot.shoot("primary", vec(-9.9, 9.9, -10))
    test.near(blue().position, vec(-9.2, 8.65, -10), 0.02)
    bot.shoot("primary", vec(5.9, 6.4, -4.9))
    test.near(blue().position, vec(5.2, 5.15, -4.9), 0.02)
end

function tests.a_shot_slides_off_what_refuses_it()
    hall("Box\nSize 4 8 0.01\nPosition 2 5 -10\nPortals off\n")
    bot.shoot("primary", vec(-0.2, 5, -10))
    test.near(blue().position, vec(-0.8, 5, -10), 0.02)
end

function tests.glass_props_moving_things_small_things_and_fields_refuse_it()
    for _, block in ipairs {
        "Box\nPortals off", "Box\nOpacity 0.4", "Box\nMass 5000", "Box\nScript prefabs/probe.lua", "Box\nScale 0.3 1 1",
        "Trigger\nPortals off",
    } do
        hall(block .. "\nSize 4 4 1\nPosition 0 2 -5\n")
        bot.shoot("secondary", vec(10, 5, 0))
        bot.shoot("secondary", vec(0, 2, -5))
        test.near(orange().position, vec(10, 5, 0))
        bot.shoot("primary", vec(0, 2, -5))
        test.equal({ blue(), ui.get("blue_portal") }, {})
    end
end

function tests.a_floor_portal_turns_to_fit_a_narrow_floor()
    hall("Box\nSize 1.7 0.2 5\nPosition 4 0.1 -4\n")
    bot.shoot("primary", vec(4, 0.2, -4))
    test.near(blue().position, vec(4, 0.2, -4))
    test.near(blue().up, vec(0, 0, -1))
    bot.shoot("primary", vec(-4, 0, -4))
    test.near(blue().up, vec(-1, 0, -1):unit())
end

function tests.the_two_never_overlap()
    local function assert_apart()
        local gap = (blue().position - orange().position) / vec(1.6, 2.7, 1)
        assert(gap:length() >= 1, "they overlap")
    end
    for step = -12, 12 do
        hall()
        bot.shoot("primary", vec(0, 5, -10))
        bot.shoot("secondary", vec(1.2, 5, -10))
        assert_apart()
        bot.look_at(vec(step * 0.15, 5 + step % 3 * 0.4, -10))
        test.press("primary")
        test.press("secondary")
        test.step()
        test.release("primary")
        test.release("secondary")
        assert_apart()
    end
end

function tests.a_fixed_portal_stays_and_pairs_with_the_guns()
    hall("Entity orange_portal\nFixed on\nPosition 10 1.35 0\nRotation 0 -90 0\n")
    bot.shoot("secondary", vec(0, 5, -10))
    assert(not orange():clear())
    bot.shoot("primary", vec(0, 1.5, -10))
    bot.walk_through(blue())
    test.near(player.position, vec(10, 0, 0), 0.1)
end

function tests.a_portal_closes_when_its_wall_goes()
    hall("Box\nName screen\nSize 4 4 0.2\nPosition 0 2 -5\n")
    bot.shoot("primary", vec(0, 2, -5))
    bot.wait(1)
    assert(blue())
    level.find("screen"):destroy()
    bot.wait(0.3)
    assert(not blue())
end

function tests.portals_outlast_a_save()
    hall()
    bot.shoot("primary", vec(0, 1.5, -10))
    bot.shoot("secondary", vec(10, 1.5, 0))
    test.save_and_load()
    bot.walk_through(blue())
    test.near(player.position, vec(10, 0, 0), 0.1)
    bot.shoot("secondary", vec(-10, 5, 0))
    test.equal(#level.all("orange_portal"), 1)
end

function tests.a_fall_is_steered_into_a_floor_portal_only_while_it_is_looked_at()
    for pitch, crossings in pairs { [-80] = 1, [0] = 0 } do
        hall()
        bot.shoot("primary", vec(0, 0, -4))
        bot.shoot("secondary", vec(10, 5, 0))
        player:teleport(vec(1.5, 8, -4))
        test.look(0, pitch)
        bot.wait(1)
        test.equal(#test.events("teleport") - 1, crossings)
    end
end

return tests
