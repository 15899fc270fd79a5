"""Int8 models on CTranslate2: folders, tokens and the span scorer. No torch here."""
