-- The mail boat, which waits off the rocks until it is shown the way.
local Boat = { properties = { harbour = vec(0, 0, 0) } }

function Boat:sail()
    self:move_to(self.harbour, 3, 0.5)
end

return Boat
