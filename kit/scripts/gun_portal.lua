-- The script of blue_portal and orange_portal.
local pair = require("kit/scripts/portal_pair")

local Portal = {
    properties = {
        fixed = false, -- Neither the gun nor a field can move it.
    },
    events = { "cleared" },
}

function Portal:start()
    if self.enabled then self:join() end
end

function Portal:join()
    local partner = pair.find(pair.partners[self.prefab])
    if partner then self.link, partner.link = partner, self end
    pair.show()
end

---For a scene's, which a signal may turn on and off.
function Portal:enable()
    local former = pair.find(self.prefab)
    if former == self then return end
    if former then former:close() end
    self.enabled = true
    self:join()
    sound.play("kit/sounds/portal_open.ogg", { at = self, range = 40 })
end

function Portal:disable()
    self.enabled = false
    pair.show()
end

---It has just been shot onto a surface, and lasts only as long as that does.
function Portal:settle()
    self:join()
    self:every(0.2, "check_surface")
    sound.play("kit/sounds/portal_open.ogg", { at = self, range = 40 })
end

function Portal:check_surface()
    local behind = space.ray(self:to_world(vec(0, 0, 0.005)), self.forward, 0.02, { portals = false })
    if not behind or behind.part.portals == false then self:clear() end
end

function Portal:close()
    sound.play("kit/sounds/portal_close.ogg", { at = self.world_position, range = 40 })
    self:emit("cleared")
    if self.fixed then self:disable() else self:destroy() end
    pair.show()
end

---@return boolean cleared False if it is fixed, or not there.
function Portal:clear()
    if self.fixed or not self.enabled then return false end
    self:close()
    return true
end

return Portal
