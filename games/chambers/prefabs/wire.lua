-- A row of studs from a machine to what it drives, lit in the colours of the machine's own lamp.
local pilot = require("kit/scripts/pilot")

local Wire = {
    properties = { path = { type = "text", required = true } }, -- Corners as "x y z", with commas between.
    events = {},
    spawns = { "Box" },
}

local SPACING = 0.45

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
    local count = math.ceil(from:distance(to) / SPACING)
    for i = 1, count do
        level.spawn("Box", {
            parent = self, position = from:mix(to, (i - 0.5) / count), size = vec(0.1, 0.06, 0.26),
            solid = false, shadows = false,
        }):look_at(to)
    end
end

function Wire:start()
    for _, stud in ipairs(self.children) do stud:destroy() end
    local corners = corners_of(self.path)
    for i = 2, #corners do self:lay(corners[i - 1], corners[i]) end
    self:show(self.state.on or false)
end

Wire.on_reload = Wire.start

---@param on boolean
function Wire:show(on)
    self.state.on = on
    for _, stud in ipairs(self.children) do
        if stud.exists then pilot.show(stud, on) end
    end
end

function Wire:light()
    self:show(true)
end

function Wire:dim()
    self:show(false)
end

return Wire
