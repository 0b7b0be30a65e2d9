-- Swings on its left edge, away from whoever opens it; or slides, if it is given a way to.
local Door = {
    properties = {
        slide = { type = "vector" },
        angle = { default = 100, min = -180, max = 180 },
        hinge = { type = "vector" },
        seconds = { default = 0.8, min = 0.01 },
        stay = { default = 0, min = 0 },
        locked = false,
        key = { type = "text" },
        manual = true,
        locked_text = "It is locked.",
        open_sound = { type = "file", default = "kit/sounds/door_open.ogg" },
        close_sound = { type = "file", default = "kit/sounds/door_close.ogg" },
    },
    events = { "opened", "closed", "unlocked", "refused" },
}

function Door:start()
    local handle = self:part("handle")
    if handle then
        handle.enabled = self.manual and not self.mesh
        handle.position = vec(self.size and self.size.x / 2 - 0.12 or 0, -0.05, 0)
    end
    self:show_prompt()
end

-- If the scene has moved it, it is back in its frame.
function Door:on_reload()
    self:start()
    if not self.state.open or self.position ~= self.home or self.rotation ~= self.home_rotation then return end
    self.state.open = false
    self:move(true)
end

function Door:show_prompt()
    self.prompt = self.manual and (self.state.open and "Close" or "Open") or ""
end

---@param open boolean
function Door:move(open)
    if open == (self.state.open or false) then return end
    self.state.open = open
    if self.slide then
        local way = self.slide:rotated(self.home_rotation)
        self:move_to(open and self.home + way or self.home, math.max(way:length(), 0.01) / self.seconds)
    else
        local hinge = self.hinge or vec(self.size and not self.mesh and -self.size.x / 2 or 0, 0, 0)
        local turn = vec(0, open and self.angle * self.state.side or 0, 0)
        self:turn_to(self.home_rotation + turn, math.max(math.abs(self.angle), 1) / self.seconds, hinge)
    end
    if open then sound.play(self.open_sound, { at = self }) end
    self:cancel("close")
    self:show_prompt()
end

---Opens it, locked or not.
---@param by? Entity Whoever it should swing away from, if that is the player.
function Door:open(by)
    if not self.moving and not self.state.open then
        local behind = by == player and (player.position - self.world_position):dot(self.forward) > 0
        self.state.side = behind and -1 or 1
    end
    self.state.side = self.state.side or 1
    self:move(true)
end

function Door:close()
    self:move(false)
end

---@param by? Entity
function Door:toggle(by)
    if self.state.open then self:close() else self:open(by) end
end

function Door:lock()
    self.locked, self.state.unlocked = true, nil
end

function Door:unlock()
    self.locked, self.state.unlocked = false, true
    self:emit("unlocked")
end

---@param by Entity
function Door:on_use(by)
    local locked = not self.state.open and (self.locked or self.key and not self.state.unlocked)
    if locked and self.key and player:has(self.key) then
        sound.play("kit/sounds/door_unlock.ogg", { at = self })
        self:unlock()
    elseif locked then
        sound.play("kit/sounds/door_locked.ogg", { at = self })
        ui.message(self.locked_text)
        return self:emit("refused")
    end
    self:toggle(by)
end

function Door:on_arrive()
    if not self.state.open then sound.play(self.close_sound, { at = self }) end
    if self.state.open and self.stay > 0 then self:after(self.stay, "close") end
    self:emit(self.state.open and "opened" or "closed")
end

function Door:on_blocked()
    if not self.state.open then self:move(true) end
end

return Door
