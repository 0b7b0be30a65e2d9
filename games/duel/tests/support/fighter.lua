-- A bot that fights through the keep with a player's commands.
local bot = require("kit/scripts/bot")
local fighter = {}

local REACH = 1.85 -- m from an enemy's side at which it swings.
local PARRY_LEAD, WARY_LEAD = 0.1, 0.3 -- Seconds before a blow at which it parries, and at which it stops swinging.

---@param entity Entity
---@return number
local function distance_to(entity)
    return entity.world_position:distance(player.position)
end

---@param entity Entity
local function aim_at(entity)
    test.look((entity.world_position + vec(0, (entity.height or 0) * 0.7, 0) - player.eye.world_position):aim())
end

---@param enemies Entity[]
---@return Entity? threat The blade or the wisp that will arrive first.
---@return number seconds
local function next_threat(enemies)
    local first, soonest = nil, math.huge
    local function consider(threat, seconds)
        if seconds < soonest then first, soonest = threat, seconds end
    end
    for _, enemy in ipairs(enemies) do
        if enemy.move_phase == "startup" and enemy.current_move ~= "cast" and distance_to(enemy) < enemy.range + 2 then
            consider(enemy, enemy.time_to_strike)
        end
    end
    for _, wisp in ipairs(level.all("wisp")) do
        local gap = player.eye.world_position - wisp.world_position
        local closing = gap:unit():dot(wisp.velocity)
        if closing > 0.9 * wisp.velocity:length() then consider(wisp, gap:length() / closing - 0.1) end
    end
    return first, soonest
end

---Takes a tick's step along the way to a place.
---@param place vec
local function step_toward(place)
    local corner = place
    for _, each in ipairs(space.path(player.position, place) or {}) do
        corner = each
        if each:distance(player.position) > 0.4 then break end
    end
    test.look((corner - player.position):aim(), 0)
    test.move(0, 1)
    test.step()
end

---@param place vec
function fighter.go_to(place)
    for _ = 1, 60 * 60 do
        if player.position:distance(place) < 1 then return test.move(0, 0) end
        step_toward(place)
    end
    error(("the bot is at %s, and cannot get to %s"):format(player.position, place))
end

---@param enemies Entity[]
---@param style {parry: boolean?, blow: string?}
local function act(enemies, style)
    table.sort(enemies, function(a, b) return distance_to(a) < distance_to(b) end)
    local threat, seconds = next_threat(enemies)
    test.move(0, 0)
    if style.parry and seconds < WARY_LEAD then
        aim_at(threat)
        return seconds < PARRY_LEAD and test.tap("secondary") or test.step()
    end
    if player.current_move == "parry" then return test.step() end
    if distance_to(enemies[1]) > REACH + enemies[1].radius then return step_toward(enemies[1].world_position) end
    aim_at(enemies[1])
    test.tap(style.blow or "primary")
end

---@param own Entity
---@return Entity[] enemies A yard's watch, and any from next door who have come to the noise.
local function foes_in(own)
    local foes = own:living()
    for _, yard in ipairs(level.all("yard")) do
        for _, enemy in ipairs(yard ~= own and yard:living() or {}) do
            if enemy.current_state ~= "patrol" and distance_to(enemy) < 12 then table.insert(foes, enemy) end
        end
    end
    return foes
end

---Fights until a yard is clear or the bot is dead.
---@param name string
---@param style {parry: boolean?, blow: string?} Whether it parries, and the action with which it strikes.
function fighter.clear(name, style)
    local yard, began = level.find(name), game.seconds
    while #foes_in(yard) > 0 and player.health > 0 do
        assert(game.seconds < began + 300, "the fight in " .. name .. " goes on for ever")
        act(foes_in(yard), style)
    end
    test.move(0, 0)
end

---@param name string
function fighter.ring(name)
    local bell = level.find(name)
    fighter.go_to(bell:to_world(vec(0, 0, 1.2)))
    bot.use(bell:part("bell").world_position - vec(0, 1, 0))
end

---Clears four yards, resting after each, and rings both bells.
function fighter.open_the_gate()
    for _, stage in ipairs { { "barbican" }, { "court" }, { "cloister", "west bell" }, { "smithy", "east bell" } } do
        fighter.clear(stage[1], { parry = true })
        assert(player.health > 0, "the bot has died in " .. stage[1])
        bot.wait(2)
        if stage[2] then fighter.ring(stage[2]) end
    end
end

return fighter
