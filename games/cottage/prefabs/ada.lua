-- Ada plays Statues: she follows in the player's footsteps, and cannot move while she is looked at in the light.
local sight = require("scripts/sight")

local Ada = {
    properties = {
        creep = 0.5, -- Her speed in m/s, to which
        hurry = 0.35, -- this is added for each metre that she is behind.
        pause = 0.5, -- Seconds that she waits after a look.
        touch = 0.65,
    },
    events = { "seen" },
}

---Whether she could walk straight from one place to another without brushing a corner.
---@param from vec
---@param to vec
---@return boolean
local function is_open(from, to)
    local up = vec(0, 0.7, 0)
    local side = (to - from):cross(up):unit() * 0.4
    return space.clear(from + up + side, to + up + side) and space.clear(from + up - side, to + up - side)
        and space.clear(from + up, to + up)
end

function Ada:start()
    self.position = self.home
    self.state = { trail = {}, wait = 0, stride = 0 }
    self:part("pallor").enabled = false
    self:cancel("finish")
    self:pose("waiting")
end

Ada.on_level = Ada.start

---@param name "waiting"|"creeping"|"reaching"
function Ada:pose(name)
    for _, pose in ipairs({ "waiting", "creeping", "reaching" }) do self:part(pose).enabled = pose == name end
    self.rotation = vec(0, (player.position - self.position):aim(), 0)
end

-- Notes where the player has walked, and forgets any part of the way that she can cut across.
function Ada:track()
    local trail = self.state.trail
    if #trail == 0 or trail[#trail]:distance(player.position) > 0.5 then trail[#trail + 1] = player.position end
    local here = self.position
    while trail[2] and (here:distance(trail[1]) < 0.1 or is_open(here, trail[2])) do
        table.remove(trail, 1)
    end
end

---@param metres number
function Ada:walk(metres)
    local state = self.state
    self.position = self.position:toward(state.trail[2] and state.trail[1] or player.position, metres)
    self:pose(self.position:distance(player.position) < 3.5 and "reaching" or "creeping")
    state.stride = state.stride + metres
    if state.stride > 0.8 then
        state.stride = 0
        sound.play("sounds/footfall.ogg", { at = self, volume = 2, pitch = 0.8 + 0.4 * math.random() })
    end
end

function Ada:catch()
    self.state.caught = true
    self:part("pallor").enabled = true
    sound.play("sounds/scream.ogg")
    game.shake(1)
    self:after(0.9, "finish")
end

-- Her face stays in front of the player's, wherever they turn.
function Ada:loom()
    self.position = player.eye:to_world(vec(0, 0, -0.62)) - vec(0, 1.76, 0)
    self:pose("reaching")
end

function Ada:finish()
    player:hurt(player.health, self)
end

---@param dt number
function Ada:update(dt)
    local state = self.state
    if state.caught then return self:loom() end
    if ui.is_open("ui/note.html") then return end

    local gap = ((player.position - self.position) * vec(1, 0, 1)):length()
    level.environment.inputs = level.environment.inputs:toward(vec(math.max(1 - gap / 7, 0), 0, 0), dt)
    self:track()
    if not state.awake and (gap > 9 or sight.sees(self, 35)) then
        state.awake, state.wait = true, 2
        self:emit("seen")
    end

    if gap < self.touch then
        self:catch()
    elseif sight.light_is_on() and sight.sees(self, 58) then
        state.wait = math.max(state.wait - dt, self.pause)
    elseif state.wait > 0 then
        state.wait = state.wait - dt
    elseif state.awake then
        self:walk((self.creep + self.hurry * gap) * dt)
    else
        self:pose("waiting")
    end
end

function Ada:rest()
    self:cancel("finish")
    level.environment.inputs = vec(0, 0, 0)
    self.enabled = false
end

return Ada
