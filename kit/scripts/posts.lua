---Stands a prefab's parts `left` and `right` at the two ends of its `Size`.
---@param self Entity
return function(self)
    for name, side in pairs({ left = -1, right = 1 }) do
        local post = self:part(name)
        post.position, post.scale = vec(side * self.size.x / 2, 0, 0), vec(1, self.size.y, 1)
    end
end
