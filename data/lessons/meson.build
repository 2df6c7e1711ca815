lesson_files = []
