-- Patrols, and hunts the player by sight and sound. It thinks on a timer, so a crowd costs little.
local Enemy = {
    properties = {
        patrol = { type = "text" },
        patrol_speed = { default = 1.4, min = 0.1 },
        pause = { default = 1.5, min = 0 },
        sight = { default = 20, min = 0 },
        arc = { default = 150, min = 0, max = 360 },
        hearing = true,
        patience = { default = 6, min = 0 },
        attacks = "chop, slash",
        range = { default = 2.1, min = 0 },
        rest = { default = 0.7, min = 0 },
        voice = { default = 1, min = 0.25, max = 4 },
        linger = { default = 20, min = 2 },
    },
    parts = { "figure", "glint" },
    events = { "spotted", "lost", "died" },
    states = {},
    first_state = "patrol",
}

local THINK = 0.25 -- Seconds between looks, about.
local CLOSE = 2 -- m within which it notices the player behind it.
local GLINT = 0.35 -- Seconds before a blow: time to see it and parry.
local COMMIT = 0.2 -- Seconds before a blow at which it stops turning, so that it can be dodged.
local TURN_GAP = 0.7 -- Seconds from one enemy's blow to the next's, at least. A parry takes nearly as long.
local GAITS = { walk = 1.4, run = 3.5 } -- m/s at which the feet of each clip do not slide.

---@param text string
---@param separator string
---@return string[]
local function split(text, separator)
    local items = {}
    for item in text:gmatch("[^" .. separator .. "]+") do items[#items + 1] = item:match("^%s*(.-)%s*$") end
    return items
end

---@param name string
function Enemy:cry(name)
    sound.play("kit/sounds/enemy/" .. name .. ".ogg", { at = self, pitch = self.voice * (0.94 + math.random() * 0.12) })
end

---@param clip string
---@param settings? table
function Enemy:act(clip, settings)
    self.state.gait = nil
    self:part("figure"):play(clip, settings or { fade = 0.1, loop = false, from = 0 })
end

---@param speed number How fast it means to go. It stands if it is hardly moving.
function Enemy:show_gait(speed)
    local gait = self.velocity:length() < 0.3 and "idle" or speed < 2.2 and "walk" or "run"
    if gait == self.state.gait then return end
    self:act(gait, { fade = 0.2, loop = true, speed = speed / (GAITS[gait] or speed), from = math.random() * 0.5 })
    self.state.gait = gait
end

---@param arc number
---@return vec? place Where the player's chest appears to be, which may be through a portal.
---@return number? distance To there: on the level, unless it is far above or below.
function Enemy:find_player(arc)
    if player.health <= 0 then return nil end
    local eye = self.world_position + vec(0, self.height * 0.85, 0)
    local chest = player.position:mix(player.eye.world_position, 0.75)
    for _, place in ipairs(space.sightings(eye, chest, self.sight, self)) do
        local way = (place - eye) * vec(1, 0, 1)
        local distance = math.max(way:length(), math.abs(place.y - eye.y) * 1.5)
        if arc >= 360 or distance < CLOSE or way:unit():dot(self.forward) >= math.cos(math.rad(arc / 2)) then
            return place, distance
        end
    end
end

---Enemies take turns to wind up, so that each blow can be answered.
---@param attack string[] Its moves.
function Enemy:try_attack(attack)
    local now = game.seconds
    if now < self.state.rested or now < (game.state.enemy_turn or 0) or not self:attack(attack[1]) then return end
    self.state.moves = attack
    self:change_state("telegraph")
end

---@param choices? string In place of its `attacks`.
---@return string[] moves
function Enemy:choose_attack(choices)
    local attacks = split(choices or self.attacks, ",")
    return split(attacks[math.random(#attacks)], "+")
end

function Enemy:start()
    local known = "," .. table.concat(self.move_names, ",") .. ","
    for _, move in ipairs(split(self.attacks, ",+")) do
        assert(known:find("," .. move .. ",", 1, true), "Attacks names '" .. move .. "', which its weapon lacks")
    end
    self.state.full_health, self.state.rested, self.state.post = self.health, 0, 0
    self.state.home, self.state.facing = self.world_position, self.forward
    self:every(THINK * (0.8 + math.random() * 0.4), "think") -- Unequal periods spread a crowd over the ticks.
end

---Sets it after the player, wherever they are.
function Enemy:alert()
    self.state.noise, self.state.sensed = nil, game.seconds
    if self.current_state == "patrol" then self:change_state("chase") end
end

---Puts it back where it began, unhurt, unless it is dead.
function Enemy:reset()
    if self.current_state == "die" then return end
    self.world_position, self.health, self.state.post = self.state.home, self.state.full_health, 0
    self:change_state("patrol")
    self:walk_on()
end

function Enemy:walk_on()
    if self.current_state ~= "patrol" then return end
    local posts, place = split(self.patrol or "", ","), self.state.home
    if #posts > 0 then
        self.state.post = self.state.post % #posts + 1
        local name = posts[self.state.post]
        place = assert(level.find(name), "Patrol names '" .. name .. "', but no entity has that name").world_position
    end
    self:face(nil)
    self:walk_to(place, self.patrol_speed)
end

function Enemy:on_damage()
    self:part("figure").emission = vec(0.5, 0.25, 0.15)
    self:after(0.1, "cool")
    if self.health > 0 then self:alert() end
end

function Enemy:cool()
    self:part("figure").emission = nil
end

---@param seconds number
function Enemy:on_stagger(seconds)
    if self.current_state == "die" then return end
    self:change_state("stagger")
    self:act("stagger", { fade = 0.05, loop = false, from = 0,
                          speed = self:part("figure"):clip_length("stagger") / math.max(seconds, 0.4) })
end

function Enemy:on_death()
    self:change_state("die")
end

-- Only some states think.
function Enemy.think() end

Enemy.states.patrol = {
    enter = function(self, from)
        if from then self:emit("lost") end
        self:walk_on()
    end,
    think = function(self)
        self:show_gait(self.patrol_speed)
        if self:find_player(self.arc) then self:alert() end
    end,
    on_arrive = function(self)
        if self.patrol then return self:after(self.pause, "walk_on") end
        self:face(self.state.home + self.state.facing * 100)
    end,
    on_hear = function(self, place, source)
        if not self.hearing or source and source.team == self.team then return end
        self.state.noise, self.state.sensed = place, game.seconds
        self:change_state("chase")
    end,
}

---@param goal "noise"|"player"|"hold"
function Enemy:head_for(goal)
    if goal == self.state.goal then return end
    self.state.goal = goal
    if goal == "hold" then return self:stop() end
    self:face(nil)
    self:walk_to(goal == "noise" and self.state.noise or player, self.speed)
end

Enemy.states.chase = {
    enter = function(self, from)
        self.state.goal, self.state.sensed = nil, game.seconds
        if from == "patrol" then
            self:cry("spot")
            self:emit("spotted")
        end
        self:think()
    end,
    think = function(self)
        local seen, distance = self:find_player(360)
        if seen then self.state.noise, self.state.sensed = nil, game.seconds end
        if player.health <= 0 or game.seconds > self.state.sensed + self.patience then
            return self:change_state("patrol")
        end
        self:show_gait(self.speed)
        if not seen or distance > self.range then return self:head_for(self.state.noise and "noise" or "player") end
        self:head_for("hold")
        self:face(seen)
        self:try_attack(self:choose_attack())
    end,
}

Enemy.states.telegraph = {
    enter = function(self)
        game.state.enemy_turn = game.seconds + math.max(self.time_to_strike, TURN_GAP)
        local move = table.remove(self.state.moves, 1)
        self:act(self:part("figure"):clip_length(move) and move or "idle")
        self:cry("wind_up")
    end,
    update = function(self)
        if self.move_phase ~= "startup" then return self:change_state("attack") end
        local left, glint = self.time_to_strike, self:part("glint")
        local seen = left > COMMIT and self:find_player(360)
        if seen then self:face(seen) end
        if left > GLINT then return end
        if not glint.enabled then sound.play("kit/sounds/enemy/glint.ogg", { at = self, volume = 0.6 }) end
        glint.enabled, glint.size = true, 0.3 + 1.1 * left / GLINT
    end,
    exit = function(self) self:part("glint").enabled = false end,
}

Enemy.states.attack = {
    update = function(self)
        if self.current_move then return end
        local next_move = self.state.moves[1]
        if next_move and player.health > 0 and self:attack(next_move) then return self:change_state("telegraph") end
        self.state.rested = game.seconds + self.rest * (0.6 + math.random() * 0.8)
        self:change_state("chase")
    end,
}

Enemy.states.stagger = {
    enter = function(self)
        self:stop()
        self:cry("reel")
    end,
    update = function(self)
        if not self.staggered then self:change_state("chase") end
    end,
}

Enemy.states.die = {
    enter = function(self)
        self:stop()
        self:face(nil)
        self:cancel("think")
        self.solid = false
        self:act("die")
        self:cry("fall")
        self:after(self.linger - 1, "sink")
        self:emit("died")
    end,
    sink = function(self)
        self:part("figure"):move_to(vec(0, -0.6, 0), 0.6)
        self.lifetime = 1
    end,
}

return Enemy
