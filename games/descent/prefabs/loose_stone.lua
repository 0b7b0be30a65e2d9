-- A ledge that gives way soon after it is stood on, and is back in time for the next try.
local Stone = { parts = { "top", "grit" }, events = {}, first_state = "firm", states = {} }

local HOLDS, GONE = 1.1, 2.5 -- Seconds.

Stone.states.firm = {
    enter = function(self)
        self:stop()
        self.position, self.solid = self.home, true
        self:part("grit").enabled = false
    end,
    on_enter = function(self, who)
        if who == player then self:change_state("cracking") end
    end,
}

Stone.states.cracking = {
    enter = function(self)
        sound.play("sounds/crumble.ogg", { at = self })
        game.shake(0.25)
        self:part("grit").enabled = true
        self:after(HOLDS, "change_state_to", "falling")
    end,
}

Stone.states.falling = {
    enter = function(self)
        self.solid = false
        self:move_to(self.home - vec(0, 120, 0), 50, 20)
        self:after(GONE, "change_state_to", "firm")
    end,
}

---@param state string
function Stone:change_state_to(state)
    self:change_state(state)
end

return Stone
