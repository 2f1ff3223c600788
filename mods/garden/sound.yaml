splash: { wave: noise, pitch: [1800, 500], seconds: 0.18, volume: 0.3 }
rustle: { wave: noise, pitch: [7000, 5000, 7000], seconds: 0.12, volume: 0.25 }
