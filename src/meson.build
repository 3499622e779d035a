# SPDX-License-Identifier: GPL-3.0-or-later

# Each tier depends only on tiers above it in this list.
subdir('core')
subdir('cl')
subdir('steps')
subdir('engine')
subdir('io')
subdir('lab')
subdir('cli')
if get_option('gui')
  subdir('app')
endif
