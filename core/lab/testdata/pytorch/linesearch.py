"""A run from Downhill, repeated in PyTorch."""

import torch

torch.set_default_dtype(torch.float64)

NAMES = ["x", "y"]
STEPS = 6
theta = torch.tensor([-0.5, 1.5], requires_grad=True)


def formula(x, y):
    return (x**2.0 + y - 11.0)**2.0 + (x + y**2.0 - 7.0)**2.0


def objective(point):
    return formula(*point)


def rule(backtrack, g, lr, theta):
    theta = theta - lr * backtrack * g
    return [theta]


def step(state, lr, t):
    g = torch.autograd.functional.jacobian(objective, state[0])
    backtrack = torch.tensor(1.0)  # halved until Armijo's condition holds
    for _ in range(30):
        if objective(state[0] - lr * backtrack * g) <= objective(state[0]) - lr * backtrack * g.dot(g) / 4:
            break
        backtrack = backtrack / 2
    theta = state[0]
    return [value.expand(len(NAMES)).clone() for value in rule(backtrack, g, torch.tensor(float(lr)), theta, *state[1:])]


lr = 0.1
# The parameters, and then each value that the rule remembers.
state = [theta.detach()] + [torch.zeros(len(NAMES)) for _ in range(0)]

for t in range(1, STEPS + 1):
    state = step(state, lr, t)
theta = state[0]

print("PyTorch: ", dict(zip(NAMES, theta.tolist())))
print("Downhill:", dict(zip(NAMES, [-2.807832803041718, 3.131570228956705])))
print("Cost:", objective(theta).item())
