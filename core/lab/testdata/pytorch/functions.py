"""A run from Downhill, repeated in PyTorch."""

import torch

torch.set_default_dtype(torch.float64)

NAMES = ["a b", "lambda"]
STEPS = 25
theta = torch.tensor([2.0, 0.7], requires_grad=True)


def formula(_612062, _6c616d626461):
    r = torch.sqrt(_6c616d626461**2.0 + _612062**2.0 + 1.0)
    return (-r**(torch.tensor(2.0)**(-1.0))) + torch.log(r) / (2.0 * r) + torch.sin(torch.pi * r / 9.0) - (1.0 - r) + torch.maximum(torch.maximum(r, torch.tensor(1.0)), _612062) + torch.where(_6c616d626461 < 1.0, torch.logaddexp(_6c616d626461, torch.tensor(0.0)), torch.tensor(torch.e)**2.0) + (r > 2.0).double() * torch.abs(r) + torch.tensor(2.0)**(-r) + torch.pow(torch.tensor(2.0), r) / 10.0


def objective(point):
    return formula(*point)


lr = 0.01
optimizer = torch.optim.SGD([theta], lr)

for t in range(1, STEPS + 1):
    optimizer.zero_grad()
    objective(theta).backward()
    optimizer.step()

print("PyTorch: ", dict(zip(NAMES, theta.tolist())))
print("Downhill:", dict(zip(NAMES, [1.451745552721068, 0.3719368142387127])))
print("Cost:", objective(theta).item())
