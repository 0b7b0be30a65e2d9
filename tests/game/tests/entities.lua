local bot = require("kit/scripts/bot")
local room = require("support/room")
local tests = {}

---@param action fun()
---@param text string
local function refused(action, text)
    local ok, message = pcall(action)
    assert(not ok and message:find(text, 1, true), message)
end

function tests.children_have_local_and_world_transforms()
    room("Point\nName arm\nPosition 1 0 0\nRotation 0 90 0\nScale 2 2 2\nBox\nName hand\nParent arm\nPosition 0 0 -1")
    local arm, hand = level.find("arm"), level.find("hand")
    test.near(hand.world_position, vec(-1, 0, 0), 1e-12)
    hand.world_position = vec(1, 4, 0)
    test.near(hand.position, vec(0, 2, 0), 1e-12)
    hand:look_at(vec(4, 8, 0))
    test.near(hand.forward, vec(0.6, 0.8, 0), 1e-12)
    refused(function() arm.parent = hand end, "would make a loop")
    arm:destroy()
    test.step()
    assert(not hand.exists)
    refused(function() return hand.position end, "has been destroyed")
end

function tests.properties_are_typed_and_have_defaults()
    room("Entity probe\nName a\nMood cross\nFriend b\nTint 1 0 0\nEntity probe\nName b\nAmount 7")
    local a, b = level.find("a"), level.find("b")
    test.equal({ a.amount, a.mood, a.friend, a.tint, b.amount, b.mood }, { 2, "cross", b, vec(1, 0, 0), 7, "calm" })
    b.friend = player
    test.equal(b.friend, player)
    refused(function() a.amount = 11 end, "amount takes a number from 0 to 10, not '11'")
    refused(function() a.whole = 1.5 end, "a whole number")
    refused(function() a.mood = "glad" end, "'calm' or 'cross'")
end

function tests.mistakes_say_what_was_meant()
    room("Light\nName lamp")
    local lamp = level.find("lamp")
    refused(function() return lamp.intensty end, "did you mean 'intensity'?")
    refused(function() lamp.count = 1 end, "self.state.count = 1")
    refused(function() lamp.position.y = 1 end, "a vector cannot be changed")
    refused(function() lamp.position = vec(0 / 0, 0, 0) end, "position takes numbers")
    refused(function() lamp.range = "far" end, "range takes a number, not 'far'")
    refused(function() lamp.name = "floor" end, "already used")
    refused(function() lamp:after(1, function() end) end, "give the method's name")
    refused(function() level.spawn("dor") end, "did you mean 'door'?")
    refused(function() level.spawn("Model", { mesh = "none.obj" }) end, "cannot find the model 'none.obj'")
    refused(function() input.held("jmp") end, "did you mean 'jump'?")
    refused(function() sound.play("a.ogg", { volum = 1 }) end, "did you mean 'volume'?")
    refused(function() return level.fnd end, "did you mean 'find'?")
    test.step()
    test.equal(level.all("Model"), {})
end

function tests.what_is_spawned_starts_is_solid_and_ends_with_its_lifetime()
    room()
    local probe = level.spawn("probe", { amount = 5, name = "new" })
    local wall = level.spawn("Box", { position = vec(0, 1, -2), lifetime = 1 })
    test.step()
    test.equal({ probe.state.notes, probe.amount, level.all("probe") }, { "start", 5, { probe } })
    test.equal(space.ray(vec(0, 1, 0), vec(0, 0, -1), 9).entity, wall)
    test.step(58)
    assert(wall.exists)
    test.step()
    assert(not wall.exists and not space.ray(vec(0, 1, 0), vec(0, 0, -1), 9))
end

function tests.timers_fire_on_their_tick_repeat_and_are_cancelled()
    room("Entity probe\nName p")
    local probe = level.find("p")
    probe:every(0.5, "note", "tick")
    probe:after(2, "destroy")
    test.step(29)
    test.equal(probe.state.notes, "start")
    test.step(31)
    test.equal(probe.state.notes, "start, tick, tick")
    probe:cancel("note")
    test.step(59)
    test.equal(probe.state.notes, "start, tick, tick")
    test.step()
    assert(not probe.exists)
end

function tests.damage_goes_to_the_nearest_health_and_death_is_told_once()
    room("Entity probe\nName p\nHealth 30\nSignal death shell destroy\nBox\nName shell\nParent p")
    assert(level.find("shell"):hurt(20, player) and not level.find("floor"):hurt(20))
    level.find("p"):hurt(20)
    level.find("p"):hurt(20)
    test.step()
    test.equal(level.find("p").state.notes, "start, damage 20 by player, damage 20 by nil, death")
    test.equal(test.events("death"), { { target = "p" } })
    test.equal(level.find("shell"), nil)
end

function tests.slots_are_selected_and_close_up()
    room()
    for _, item in ipairs { "map", "rope", "bell" } do player:give(item) end
    test.select(3)
    test.step()
    test.select(9)
    test.step()
    assert(not player:take("rope", 2) and player:take("rope"))
    test.equal({ player.item, ui.get("items")[2].selected }, { "bell", true })
end

function tests.a_modal_page_takes_the_input_and_a_pause_stops_time()
    room()
    ui.open("kit/template/game.toml")
    test.move(0, 1)
    test.tap("wave")
    test.equal(player.position, vec(0, 0, 0))
    test.ui("close")
    test.tap("wave")
    assert(player.position.z < 0)
    test.ui("pause")
    bot.wait(1)
    test.equal(game.seconds, 4 / 60)
    test.equal({ table.unpack(game.state.heard, 2) },
        { "ui close kit/template/game.toml", "press wave -", "ui pause -" })
end

function tests.a_pages_values_come_as_what_they_are()
    for _, value in ipairs { false, 2.5, "007" } do test.ui("a", value) end
    test.step()
    test.equal({ table.unpack(game.state.heard, 2) }, { "ui a -", "ui a 2.5", "ui a 007" })
end

function tests.lines_are_said_in_turn_with_timed_subtitles()
    room()
    sound.say({ { 0, "One" }, { 1, "Two" } }, { speaker = "Voice" })
    sound.say("Three")
    local shown = {}
    for _, seconds in ipairs { 0.5, 1, 2.5, 2 } do
        bot.wait(seconds)
        table.insert(shown, ("%s %s"):format(ui.get("speaker"), ui.get("subtitle")))
    end
    test.equal(shown, { "Voice One", "Voice Two", "nil Three", "nil nil" })
    assert(not sound.speaking)
end

function tests.the_time_of_day_is_set_and_goes_on()
    room("Environment\nTime 06:00\nDayLength 24")
    bot.wait(3)
    test.near(level.time, 9, 1e-9)
    level.time = 1
    bot.wait(1)
    test.near(level.time, 2, 1e-9)
    level.environment.fog = { color = vec(1, 1, 1), near = 1, far = 9 }
    test.equal(level.environment.fog.far, 9)
end

return tests
