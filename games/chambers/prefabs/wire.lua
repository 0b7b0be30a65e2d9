-- A strip of light from a machine to what it drives, lit in the colours of the machine's own lamp.
local pilot = require("kit/scripts/pilot")

local Wire = {
    properties = { path = { type = "text", required = true } }, -- Corners as "x y z", with commas between.
    events = {},
    spawns = { "Box" },
}

---@param path string
---@return vec[]
local function corners_of(path)
    local corners = {}
    for x, y, z in path:gmatch("([^%s,]+) ([^%s,]+) ([^%s,]+)") do
        table.insert(corners, vec(tonumber(x), tonumber(y), tonumber(z)))
    end
    return corners
end

---@param from vec
---@param to vec
function Wire:lay(from, to)
    local size = vec(0.07, 0.07, from:distance(to) + 0.07)
    level.spawn("Box", { parent = self, position = from:mix(to, 0.5), size = size, solid = false }):look_at(to)
end

function Wire:start()
    for _, strip in ipairs(self.children) do strip:destroy() end
    local corners = corners_of(self.path)
    for i = 2, #corners do self:lay(corners[i - 1], corners[i]) end
    self:show(self.state.on or false)
end

Wire.on_reload = Wire.start

---@param on boolean
function Wire:show(on)
    self.state.on = on
    for _, strip in ipairs(self.children) do
        if strip.exists then pilot.show(strip, on) end
    end
end

function Wire:light()
    self:show(true)
end

function Wire:dim()
    self:show(false)
end

return Wire
