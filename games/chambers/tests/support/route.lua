-- How each hall is solved, with nothing but a player's commands.
local bot = require("kit/scripts/bot")

local route = { halls = { "landing", "counterweight", "spark", "drop", "beam", "watch", "green", "lantern" } }

local BLUE, ORANGE = "primary", "secondary"

---@param ... number Pairs of x and z.
local function walk(...)
    local path = { ... }
    for i = 1, #path, 2 do bot.walk_to(vec(path[i], 0, path[i + 1])) end
end

---@param colour string
local function enter(colour)
    bot.walk_through(level.all(colour .. "_portal")[1])
    bot.wait_until(function() return player.grounded end, 3)
end

---@param name string
local function pick_up(name)
    local thing = assert(level.find(name))
    bot.walk_to(thing, 1.3)
    bot.use(thing:to_world(vec(0, 0.1, 0)))
    assert(player.carrying == thing, "it did not pick up the " .. name)
end

---@param place string|vec
local function put_down(place)
    bot.walk_to(place, 1.5)
    bot.wait(0.5)
    test.tap("use")
    bot.wait(1)
end

---@param event string
---@param seconds number
local function await(event, seconds)
    local before = #test.events(event)
    bot.wait_until(function() return #test.events(event) > before end, seconds)
end

function route.reach_the_island()
    bot.walk_to("tool", 1.05)
    bot.shoot(BLUE, vec(-9, 1.4, -5))
    enter("blue")
    walk(-6.5, -21)
end

function route.leave_the_island()
    bot.shoot(BLUE, vec(9, 4.2, -20))
    enter("orange")
    walk(6.5, -22, 6.5, -29)
end

function route.landing()
    route.reach_the_island()
    route.leave_the_island()
end

function route.counterweight()
    walk(3, -7)
    bot.shoot(BLUE, vec(9, 1.4, -7))
    bot.shoot(ORANGE, vec(-9, 5.4, -9.5))
    enter("blue")
    pick_up("cube")
    walk(-3, -8, 1, -9)
    put_down(vec(1, 0, -13))
    walk(6, -13, 6, -15.6)
    bot.shoot(ORANGE, vec(-5.5, 5, -17.5))
    bot.shoot(BLUE, level.find("cube").position * vec(1, 0, 1) + vec(0.6, 0, -0.3))
    await("raised", 8)
    walk(6, -27)
end

function route.spark()
    walk(3, -3)
    bot.shoot(BLUE, vec(10, 1.4, -6))
    bot.shoot(ORANGE, vec(10, 1.4, -13))
    await("caught", 25)
    walk(4, -25)
end

function route.drop()
    walk(2, -8)
    bot.shoot(BLUE, vec(8, 1.4, -7))
    bot.shoot(ORANGE, vec(-8, 15.3, -2.5))
    enter("blue")
    bot.walk_to(vec(-6.8, 0, -3.95), 0.05)
    bot.shoot(ORANGE, vec(0, 11.5, 0))
    bot.shoot(BLUE, vec(-6.8, 0, -7))
    test.look(0, -70)
    test.move(0, 1)
    bot.wait_until(function() return not player.grounded end, 2)
    test.move(0, 0)
    await("land", 4)
    walk(0, -28, 0, -35)
end

function route.beam()
    walk(0, -4, -5, -5.5)
    bot.shoot(BLUE, vec(-13, 1.4, -6))
    walk(4, -9)
    bot.shoot(ORANGE, vec(-9, 6.4, -19))
    walk(-8, -6)
    enter("blue")
    walk(3, -17.3)
    bot.shoot(ORANGE, vec(9, 1.4, -12))
    await("opened", 2)
    walk(3, -27)
end

function route.watch()
    walk(7, -4)
    bot.shoot(ORANGE, vec(10, 1.4, -4))
    walk(8, -9)
    bot.shoot(BLUE, vec(-3.3, 0, -11.1))
    walk(8, -6.5)
    await("died", 4)
    walk(7, -9, -1, -14.3, -7, -13.5)
    bot.shoot(ORANGE, vec(-10, 1.4, -11))
    walk(-6, -14.5, -6, -17)
    bot.shoot(BLUE, vec(10, 1.4, -21))
    walk(-6, -14)
    enter("orange")
    walk(8, -23.5, 4.6, -23.5, 8, -23.5, 8, -18.5, 4.6, -18.5, 8, -18.5)
    pick_up("second")
    walk(8.5, -21)
    put_down("plate")
    walk(7, -19, -7, -22, -7, -31)
end

function route.green()
    walk(0, -2.5, -5, -2.5, -5, -7)
    bot.shoot(BLUE, vec(-10, 1.4, -7))
    bot.shoot(ORANGE, vec(10, 1.4, -8))
    pick_up("cube")
    enter("blue")
    walk(0, -9)
    put_down(vec(0, 0, -14))
    walk(0, -11.5)
    bot.shoot(BLUE, vec(10, 1.4, -14))
    bot.shoot(ORANGE, vec(-6, 1.4, -10))
    await("caught", 30)
    pick_up("cube")
    put_down("plate")
    walk(7, -9, 5, -20, 5, -27)
end

function route.lantern()
    walk(0, -7, -9, -9)
    bot.shoot(ORANGE, vec(-7, 1.4, -13))
    walk(-2, -9)
    bot.shoot(BLUE, vec(12, 1.4, -5))
    await("greened", 20)
    bot.shoot(BLUE, vec(-6, 1.4, -13))
    await("caught", 10)
    bot.shoot(BLUE, vec(7, 1.4, 0))
    bot.shoot(ORANGE, vec(0, 6, 0))
    walk(0, -2)
    bot.look_at(vec(0, 12, -28))
    await("win", 40)
end

---Starts a new game in a hall.
---@param hall string
function route.begin(hall)
    test.load("levels/" .. hall .. ".scene")
    test.step()
end

---@param hall string
---@return boolean
function route.has_left(hall)
    return game.won or level.name ~= "levels/" .. hall .. ".scene"
end

return route
