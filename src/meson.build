# SPDX-License-Identifier: GPL-3.0-or-later

# Each tier depends only on tiers above it in this list.
subdir('core')
subdir('io')
