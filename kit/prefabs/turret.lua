-- A sentry that watches along its forward, through portals too. It is beaten by being knocked over or dropped
-- through a portal.
local Turret = {
    properties = {
        range = { default = 25, min = 0 },
        arc = { default = 120, min = 0, max = 360 },
        delay = { default = 0.9, min = 0 },
        damage = { default = 6, min = 0 },
        period = { default = 0.12, min = 0.01 },
        patience = { default = 4, min = 0 },
        subtitles = true,
    },
    parts = { "head", "lens", "sight", "flash" },
    events = { "spotted", "fired", "lost", "toppled", "died" },
    spawns = { "sparks" },
    states = {},
    first_state = "idle",
}

-- Each is recorded as kit/sounds/puzzles/turret_NAME.ogg.
local LINES = {
    spotted = "Halt. Who goes there?",
    lost = "Show yourself.",
    calm = "All is well.",
    lifted = "This is most irregular.",
    toppled = "I request to be relieved.",
}

local TURN_SPEED = 4 -- Radians a second, about.
local LEAST_UPRIGHT = 0.7 -- The cosine of the tilt at which it has fallen.
local KNOCK = 40 -- kg m/s: the least blow from a body that it cannot stand.
local THROES = 1.6 -- Seconds from falling to dead.
local RED, AMBER = vec(1, 0.1, 0.06), vec(1, 0.6, 0.1)

---It never talks over another voice, and never waits for one.
---@param line string
function Turret:say(line)
    local file = "kit/sounds/puzzles/turret_" .. line .. ".ogg"
    if self.subtitles and not sound.speaking then
        sound.say(LINES[line], { file = file, speaker = "Sentry", at = self })
    else
        sound.play(file, { at = self, volume = sound.speaking and 0.4 or 1 })
    end
end

---@param color vec
---@param brightness number
function Turret:glow(color, brightness)
    self:part("lens").emission = color * brightness
    self:part("sight").enabled = brightness > 0
end

---@return vec? direction From its head to the nearest sight of the player that is within its arc.
function Turret:find_player()
    if player.health <= 0 or player.carrying == self then return nil end
    local from = self:part("head").world_position
    local chest = player.position:mix(player.eye.world_position, 0.7)
    for _, place in ipairs(space.sightings(from, chest, self.range, self)) do
        local direction = (place - from):unit()
        if direction:dot(self.forward) >= math.cos(math.rad(self.arc / 2)) then return direction end
    end
end

---@return Hit?
function Turret:cast()
    local head = self:part("head")
    return space.ray(head.world_position, head.forward, self.range, { ignore = self, player = true })
end

---Turns the head a tick's worth toward a direction, and ends the laser sight on what it meets.
---@param direction vec
---@param dt number
function Turret:aim(direction, dt)
    local head = self:part("head")
    local turned = head.forward:toward(direction, TURN_SPEED * dt)
    if turned:distance(head.forward) > 1e-6 then head:look_at(head.world_position + turned) end
    local hit = self:cast()
    local to, sight = vec(0, 0, -(hit and hit.distance or self.range)), self:part("sight")
    if sight.to ~= to then sight.to = to end
end

---@param degrees number To the left of its forward.
---@return vec
function Turret:bearing(degrees)
    return self.forward * math.cos(math.rad(degrees)) - self.right * math.sin(math.rad(degrees))
end

function Turret:shoot()
    local flash, hit = self:part("flash"), self:cast()
    flash.bursts = flash.bursts + 1
    sound.play("kit/sounds/puzzles/shot.ogg", { at = self, pitch = 0.9 + math.random() * 0.2 })
    self:emit("fired")
    if not hit or hit.entity:hurt(self.damage, self, hit.direction) then return end
    level.spawn("sparks", { position = hit.position }):look_at(hit.position - hit.normal)
end

---Makes a state of a turret that is on its feet.
---@param state {enter: function, exit: function?, watch: fun(self: Entity, seen: vec?, dt: number)}
---@return table
local function standing(state)
    local function update(self, dt)
        if self.up.y < LEAST_UPRIGHT and player.carrying ~= self then return self:topple() end
        state.watch(self, self:find_player(), dt)
    end
    return { enter = state.enter, exit = state.exit, update = update }
end

Turret.states.idle = standing({
    enter = function(self, from)
        self:glow(RED, 1.5)
        if from == "search" then self:say("calm") end
    end,
    watch = function(self, seen, dt)
        self:aim(self.forward, dt)
        if seen then self:change_state("priming") end
    end,
})

Turret.states.search = standing({
    enter = function(self, from)
        self:glow(AMBER, 3)
        if from == "firing" and player.health > 0 and player.carrying ~= self then self:say("lost") end
        if from ~= "idle" then self:emit("lost") end
    end,
    watch = function(self, seen, dt)
        self:aim(self:bearing(math.sin(self.time_in_state * 2.5) * math.min(self.arc, 120) / 3), dt)
        if seen then return self:change_state("priming") end
        if self.time_in_state >= self.patience and player.carrying ~= self then self:change_state("idle") end
    end,
})

Turret.states.priming = standing({
    enter = function(self, from)
        self:glow(RED, 5)
        sound.play("kit/sounds/puzzles/prime.ogg", { at = self })
        if from == "idle" then self:say("spotted") end
        self:emit("spotted")
    end,
    watch = function(self, seen, dt)
        if not seen then return self:change_state("search") end
        self:aim(seen, dt)
        if self.time_in_state >= self.delay then self:change_state("firing") end
    end,
})

Turret.states.firing = standing({
    enter = function(self) self:every(self.period, "shoot") end,
    exit = function(self) self:cancel("shoot") end,
    watch = function(self, seen, dt)
        if not seen then return self:change_state("search") end
        self:aim(seen, dt)
    end,
})

Turret.states.falling = {
    enter = function(self)
        self:glow(AMBER, 5)
        self:say("toppled")
        if self.up.y > LEAST_UPRIGHT then self:push(self.right * self.mass * 1.2, self:part("head").world_position) end
        self:emit("toppled")
    end,
    update = function(self, dt)
        self:aim(self:bearing(math.sin(self.time_in_state * 14) * 50), dt)
        if self.time_in_state >= THROES then self:change_state("dead") end
    end,
}

Turret.states.dead = {
    enter = function(self)
        self:glow(RED, 0)
        self:part("head").rotation = vec(-25, 0, 0)
        level.spawn("sparks", { position = self:part("head").world_position, rotation = vec(-90, 0, 0) })
        sound.play("kit/sounds/puzzles/wind_down.ogg", { at = self })
        self:emit("died")
    end,
}

---@return boolean
function Turret:is_beaten()
    return self.current_state == "falling" or self.current_state == "dead"
end

function Turret:topple()
    if not self:is_beaten() then self:change_state("falling") end
end

function Turret:start()
    self.state.full_health = self.health
end

---Stands it where it was placed, as good as new.
function Turret:reset()
    self.position, self.rotation = self.home, self.home_rotation
    self.velocity, self.spin, self.health = vec(0, 0, 0), vec(0, 0, 0), self.state.full_health
    self:change_state("idle")
end

Turret.on_death = Turret.topple

function Turret:on_teleport()
    if player.carrying ~= self then self:topple() end
end

function Turret:on_grab()
    if self:is_beaten() then return end
    self:say("lifted")
    self:change_state("search")
end

---@param speed number
---@param other Entity?
function Turret:on_impact(speed, other)
    sound.play("kit/sounds/puzzles/clang.ogg", { at = self, volume = math.min(speed / 8, 1), pitch = 0.8 })
    if other and other.exists and speed * other.mass > KNOCK then self:topple() end
end

return Turret
