name: lava
version: 1.0.0
api: 1
description: Slow, costly ground that burns. It appears from difficulty 0.5.
