-- Faces its own +Z.
local Button = {
    properties = {
        stay = { default = 0.6, min = 0.05 },
        once = false,
        press_sound = { type = "file", default = "kit/sounds/button.ogg" },
    },
    events = { "pressed", "released" },
}

function Button:start()
    if self.prompt == "Use" then self.prompt = "Press" end
end

---@param down boolean
function Button:show(down)
    self.state.down = down
    local cap = self:part("cap")
    if not cap then return end
    cap.position = cap.home - vec(0, 0, down and 0.025 or 0)
    cap.color = down and vec(0.2, 0.8, 0.25) or vec(0.8, 0.12, 0.08)
    cap.emission = cap.color * 0.7
end

function Button:press()
    if self.state.down then return end
    self:show(true)
    sound.play(self.press_sound, { at = self })
    self:emit("pressed")
    if self.once then self.prompt = "" else self:after(self.stay, "release") end
end

function Button:release()
    self:show(false)
    self:emit("released")
end

function Button:on_use()
    self:press()
end

return Button
