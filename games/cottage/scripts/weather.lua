-- Eases the fog and the light from one mood to the next. Its trigger is the inside of the house.
local Weather = {}

---@alias Mood {fog: vec, far: number, ambient: vec, moon: number}
---@type table<string, Mood>
local MOODS = {
    night = { fog = vec(0.2, 0.25, 0.29), far = 30, ambient = vec(0.38, 0.44, 0.5), moon = 0.14 },
    indoors = { fog = vec(0.04, 0.05, 0.07), far = 22, ambient = vec(0.3, 0.33, 0.4), moon = 0.02 },
    wrong = { fog = vec(0.24, 0.09, 0.08), far = 24, ambient = vec(0.42, 0.24, 0.23), moon = 0.02 },
    dawn = { fog = vec(0.78, 0.68, 0.58), far = 50, ambient = vec(0.8, 0.74, 0.68), moon = 0.5 },
}

---@param mood Mood
---@param share number Of the way to go.
local function approach(mood, share)
    local air, fog = level.environment, level.environment.fog
    air.fog = { color = fog.color:mix(mood.fog, share), near = fog.near, far = fog.far + (mood.far - fog.far) * share }
    air.background, air.ambient = air.fog.color, air.ambient:mix(mood.ambient, share)
    level.sun.intensity = level.sun.intensity + (mood.moon - level.sun.intensity) * share
end

---@param dt number
function Weather:update(dt)
    local mood = MOODS[self.state.mood or self.state.indoors and "indoors" or "night"]
    if level.environment.ambient:distance(mood.ambient) < 0.002 then return end
    approach(mood, dt * (mood == MOODS.dawn and 0.4 or 1.5))
end

---@param who Entity
function Weather:on_enter(who)
    if who == player then self.state.indoors = true end
end

---@param who Entity
function Weather:on_leave(who)
    if who == player then self.state.indoors = false end
end

function Weather:sour()
    self.state.mood = "wrong"
    approach(MOODS.wrong, 1)
end

function Weather:dawn()
    self.state.mood = "dawn"
end

return Weather
