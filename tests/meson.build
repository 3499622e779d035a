# SPDX-License-Identifier: GPL-3.0-or-later

test_env = environment({'G_DEBUG': 'fatal-criticals', 'LC_ALL': 'C.UTF-8'})

subdir('support')
subdir('core')
