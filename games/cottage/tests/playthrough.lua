-- To watch one: firsthand test FOLDER --only NAME --record run.txt, and then firsthand play FOLDER --input run.txt
local bot = require("kit/scripts/bot")
local route = require("support/route")
local tests = {}

function tests.a_bot_reads_every_note_and_reaches_the_ending()
    route.play_through("bell")
    test.equal({ game.won, #test.events("read"), #test.events("death") }, { true, 8, 0 })
    assert(route.seconds_walked >= 180, "it walked for only " .. route.seconds_walked .. " seconds")
end

function tests.it_wins_with_a_save_and_a_load_after_every_chapter()
    route.play_through("bell", test.save_and_load)
    test.equal({ game.won, #test.events("death") }, { true, 0 })
end

function tests.the_house_stays_shut_without_its_key()
    route.play_through("lane")
    route.walk("porch")
    bot.use("front door")
    assert(not pcall(route.walk, "hall"), "it walked through the front door")
    route.walk("garden track side back_corner back_step")
    bot.walk_to("back door", 1)
    bot.use("back door")
    assert(not pcall(route.walk, "far_hall"), "it walked through the back door")
end

function tests.the_cellar_stays_shut_without_its_key()
    route.play_through("house")
    route.walk("nursery far_hall mid_hall cellar_door")
    bot.use("cellar door")
    assert(not pcall(route.walk, "stairhead"), "it walked through the cellar door")
end

function tests.the_bell_is_dumb_without_its_tongue()
    route.play_through("lane")
    route.walk("track fork dip turn rise clearing bell")
    for _ = 1, 4 do
        bot.use(level.find("bell").world_position - vec(0, 0.4, 0))
        bot.wait(2)
    end
    test.equal({ #test.events("done"), game.won }, { 0, false })
end

function tests.the_chest_opens_only_to_the_rhyme()
    route.play_through("house")
    route.chest("owl hare moth fox")
    test.equal(level.find("cellar key").enabled, false)
    route.chest()
    test.equal(level.find("cellar key").enabled, true)
end

function tests.the_house_does_not_change_until_the_tongue_is_brought_up()
    route.play_through("descent")
    bot.walk_to("stairs")
    test.equal({ level.name, level.find("after").enabled }, { "levels/wood.scene", false })
    bot.walk_to("cellar steps")
    test.equal(level.name, "levels/cellar.scene")
end

function tests.running_and_jumping_does_not_leave_the_wood()
    test.press("sprint")
    test.move(0, 1)
    for _, start in ipairs({ vec(28, 0, 116), vec(5, 0, 76), vec(10, 0.3, 52), vec(8, 0, -6), vec(-48, 0, -20) }) do
        for yaw = 0, 330, 30 do
            player:teleport(start)
            test.look(yaw, 0)
            for _ = 1, 24 do
                test.tap("jump")
                test.step(30)
            end
            assert(space.ray(player.eye.world_position, vec(0, -1, 0), 4), "it left at " .. tostring(player.position))
        end
    end
    test.equal(#test.events("respawn"), 0)
end

return tests
