from lexsimp.cli.main import run

run()
