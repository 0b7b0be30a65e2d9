-- The way through the game, as a careful player takes it, in chapters that the tests can put together.
local bot = require("kit/scripts/bot")
local route = { seconds_walked = 0 }

local WAYPOINTS = {
    signpost = vec(27.4, 0, 109.8), past_the_log = vec(26.6, 0, 107), first_lantern = vec(27, 0, 98),
    first_bend = vec(21, 0, 89), rookery = vec(9, 0, 82), third_lantern = vec(4.5, 0, 71), poster = vec(11.4, 0, 58.4),
    bridge = vec(10, 0, 56), far_bank = vec(10.3, 0, 46), last_bend = vec(13.8, 0, 35), last_lantern = vec(9, 0, 25),
    wall = vec(1, 0, 19), gateposts = vec(0, 0, 13), garden = vec(0.3, 0, 7), porch = vec(0, 0, 5.2),
    track = vec(-8, 0, 8.3), fork = vec(-17, 0, 5.5), dip = vec(-25, 0, 6), turn = vec(-32.5, 0, -0.5),
    rise = vec(-36, 0, -10), clearing = vec(-43, 0, -17.5), oak = vec(-51.2, 0, -19.2), bell = vec(-50.6, 0, -20),
    hall = vec(0.2, 0, 2), parlour = vec(-2.9, 0, 1.8), mid_hall = vec(0.1, 0, 0.1), kitchen = vec(2.6, 0, 0),
    table = vec(3.6, 0, 1), far_hall = vec(0, 0, -2.5), nursery = vec(-2.8, 0, -2.3), chest = vec(-4.2, 0, -1.95),
    cellar_door = vec(2.2, 0, -0.4), stairhead = vec(2.3, 0, -2.4), back_step = vec(-0.3, 0, -6),
    back_corner = vec(-7, 0, -7), side = vec(-10.5, 0, -1), side_path = vec(-12.5, 0, 4),

    store = vec(0, 0, 3), crates = vec(9, 0, 3), coal_hole = vec(21, 0, 3.3), flood = vec(21, 0, 12),
    flood_bend = vec(15.2, 0, 12), vault_door = vec(15, 0, 18.2), vault = vec(15, 0, 21.5), chair = vec(15.8, 0, 23.2),
    aisle = vec(14.2, 0, 23.4), tallies = vec(14.7, 0, 27), vault_side = vec(12, 0, 26.8), far_door = vec(12, 0, 24),
    scrawl = vec(6, 0, 24), wheel_room = vec(6, 0, 18), corner = vec(0.2, 0, 17.8), wheel = vec(0, 0, 15),
    gate = vec(0, 0, 11.5), stair_foot = vec(0, 0, 0),
}

---@param names string Waypoints, parted by spaces.
function route.walk(names)
    local start = game.seconds
    for name in names:gmatch("%S+") do bot.walk_to(WAYPOINTS[name] or name) end
    route.seconds_walked = route.seconds_walked + game.seconds - start
end

---@param name string
local function read(name)
    bot.use(name)
    assert(ui.is_open("ui/note.html"), name .. " did not open")
    test.step(30)
    test.ui("close")
    test.step(2)
end

---@param name string
local function open(name)
    local door = assert(level.find(name))
    bot.use(door)
    bot.wait_until(function() return not door.moving end)
end

function route.face_ada()
    bot.look_at(level.find("ada").world_position + vec(0, 1.5, 0))
end

---Works the wheel or the bell, and looks behind between pulls.
---@param name string
---@param grip vec
local function work(name, grip)
    local thing = assert(level.find(name))
    for pull = 1, 3 do
        bot.look_at(thing.world_position + grip)
        test.step(30) -- A player takes about this long to find it again.
        test.tap("use")
        if pull < 3 then
            route.face_ada()
            bot.wait_until(function() return not thing.moving end)
        end
    end
end

function route.lane()
    route.walk("signpost")
    read("letter")
    route.walk("past_the_log first_lantern first_bend rookery third_lantern poster")
    read("poster")
    route.walk("bridge far_bank last_bend last_lantern wall gateposts garden")
    read("porch note")
end

function route.oak()
    route.walk("track fork dip turn rise clearing oak")
    bot.use("house key")
    route.walk("clearing rise turn dip fork track garden porch")
end

function route.house()
    open("front door")
    route.walk("hall")
    open("parlour door")
    route.walk("parlour")
    read("rhyme")
    route.walk("hall mid_hall kitchen table")
    read("diary")
    route.walk("kitchen mid_hall far_hall")
    open("nursery door")
    route.walk("nursery chest")
    read("rules")
end

---@param tiles? string
function route.chest(tiles)
    for tile in (tiles or "hare fox owl moth"):gmatch("%S+") do bot.use(tile) end
    bot.wait(2)
end

function route.descent()
    bot.use("cellar key")
    route.walk("nursery")
    bot.wait_until(function() return not level.find("nursery door").moving end)
    open("nursery door")
    route.walk("far_hall mid_hall cellar_door")
    open("cellar door")
    route.walk("stairhead")
    bot.walk_to("cellar steps")
end

function route.cellar()
    route.walk("store crates")
    for _, crate in ipairs({ "top crate", "bottom crate" }) do
        bot.use(crate)
        for _, yaw in ipairs({ -60, -30, 0, 30, 60 }) do
            test.look(yaw, 0)
            test.step(6)
        end
        test.tap("use")
    end
    route.walk("coal_hole flood flood_bend vault_door")
    open("vault door")
    route.walk("vault chair")
    read("vigil")
    route.walk("aisle tallies")
    bot.use("tongue")
end

function route.escape()
    route.face_ada()
    route.walk("vault_side far_door scrawl wheel_room corner wheel")
    work("wheel", vec(0, 0, 0))
    route.face_ada()
    bot.wait_until(function() return not level.find("gate").moving end)
    route.walk("gate stair_foot")
    bot.walk_to("stairs")
end

function route.changed_house()
    open("cellar door")
    route.walk("cellar_door kitchen")
    read("confession")
    route.walk("mid_hall")
    route.face_ada()
    route.walk("far_hall back_step back_corner side side_path fork")
end

function route.bell()
    route.walk("dip turn rise clearing bell")
    work("bell", vec(0, -0.4, 0))
    bot.wait(1)
    bot.look_at(level.find("child").world_position + vec(0, 1, 0))
    bot.wait_until(function() return game.won end, 15)
end

local CHAPTERS = { "lane", "oak", "house", "chest", "descent", "cellar", "escape", "changed_house", "bell" }

---Plays from the start to the end of a chapter.
---@param last string
---@param between? fun() Called after each.
function route.play_through(last, between)
    route.seconds_walked = 0
    for _, chapter in ipairs(CHAPTERS) do
        route[chapter]()
        if between then between() end
        if chapter == last then return end
    end
end

return route
