"""A run from Downhill, repeated in PyTorch."""

import torch

torch.set_default_dtype(torch.float64)

NAMES = ["x", "y"]
STEPS = 25
theta = torch.tensor([-0.5, 1.5], requires_grad=True)


def formula(x, y):
    return (x**2.0 + y - 11.0)**2.0 + (x + y**2.0 - 7.0)**2.0


def objective(point):
    return formula(*point)


def schedule(lr, period, t):
    return lr * (1.0 + torch.cos(torch.pi * torch.minimum((t - 1.0) / period, torch.tensor(1.0)))) / 2.0


lr = 0.1
beta1 = 0.9
beta2 = 0.999
epsilon = 1e-08
period = 25.0
optimizer = torch.optim.Adam([theta], lr, betas=(beta1, beta2), eps=epsilon)

for t in range(1, STEPS + 1):
    optimizer.param_groups[0]["lr"] = schedule(torch.tensor(float(lr)), torch.tensor(float(period)), torch.tensor(float(t))).item()
    optimizer.zero_grad()
    objective(theta).backward()
    optimizer.step()

print("PyTorch: ", dict(zip(NAMES, theta.tolist())))
print("Downhill:", dict(zip(NAMES, [-1.8325207444345488, 2.764531257072735])))
print("Cost:", objective(theta).item())
