-- Plays a game in a test, with nothing but a player's commands. It steers, so tuning the game does not break it.
local bot = {}

---@alias Place string|vec|Entity An entity, its name, or a point.

---@param place Place
---@return vec
local function locate(place)
    if getmetatable(place) == "vec" then return place end
    local entity = type(place) == "string" and level.find(place) or place
    if type(entity) == "string" then error("no entity has the name '" .. place .. "'", 3) end
    return entity.world_position
end

---Runs the game until `done` returns true, and fails if that takes too long.
---@param done fun(): any
---@param seconds? number The default is 60.
function bot.wait_until(done, seconds)
    for _ = 1, (seconds or 60) * 60 do
        if done() then return end
        test.step()
    end
    error("the bot waited " .. (seconds or 60) .. " seconds in vain", 2)
end

---@param seconds number
function bot.wait(seconds)
    test.step(math.floor(seconds * 60 + 0.5))
end

---@param place Place
function bot.look_at(place)
    test.look((locate(place) - player.eye.world_position):aim())
    test.step()
end

---Walks straight to a place, whatever its height. It stops early if the level changes or the game is won.
---@param place Place
---@param within? number How near is near enough. The default is 0.3 m.
function bot.walk_to(place, within)
    local target, start_level = locate(place), level.name
    local nearest, stalled = math.huge, 0
    while level.name == start_level and not game.won do
        local gap = (target - player.position) * vec(1, 0, 1)
        local distance = gap:length()
        if distance <= (within or 0.3) then break end
        if distance < nearest - 0.02 then nearest, stalled = distance, 0 end
        stalled = stalled + 1
        if stalled > 240 then
            error(("the bot is stuck at %s, %.1f m from %s"):format(player.position, distance, place), 2)
        end
        test.look(gap:aim(), 0)
        test.move(0, math.min(1, distance + 0.2))
        test.step()
    end
    test.move(0, 0)
    test.step()
end

---Looks at something, and uses it. Fails if there is nothing to use.
---@param place Place
function bot.use(place)
    test.look((locate(place) - player.eye.world_position):aim())
    test.step()
    if not ui.get("prompt") then
        error(("from %s there is nothing to use at %s"):format(player.position, place), 2)
    end
    test.tap("use")
end

---Aims at a place, and taps an action: "primary" is the portal gun's blue, and "secondary" its orange.
---@param action string
---@param place Place
function bot.shoot(action, place)
    bot.look_at(place)
    test.tap(action)
end

---Walks at a portal until the player has come out of the other end, and stops there.
---@param portal string|Entity
function bot.walk_through(portal)
    local target, came_out = locate(portal), false
    local seen = #test.events("teleport")
    for _ = 1, 20 * 60 do
        local events = test.events("teleport")
        for i = seen + 1, #events do came_out = came_out or events[i].name == "player" end
        if came_out then return test.move(0, 0) end
        -- In the air over a floor portal, it steers by where it is about to be.
        local ahead = player.grounded and vec(0, 0, 0) or player.velocity * 0.2
        local gap = (target - player.position - ahead) * vec(1, 0, 1)
        if gap:length() > 0.1 then test.look(gap:aim(), 0) end
        test.move(0, 1)
        test.step()
    end
    error(("the bot is at %s, and has not gone through the portal at %s"):format(player.position, target), 2)
end

return bot
