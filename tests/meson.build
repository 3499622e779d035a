# SPDX-License-Identifier: GPL-3.0-or-later

test_env = environment({'G_DEBUG': 'fatal-criticals', 'LC_ALL': 'C.UTF-8'})

# The distribution's packages install their modules for its own Python, which may not be first in
# PATH. Use as: test(NAME, python, args: [pytest, files(…)], …).
python = find_program('/usr/bin/python3', 'python3')
pytest = ['-B', '-m', 'pytest', '--tap']

subdir('support')
subdir('core')
