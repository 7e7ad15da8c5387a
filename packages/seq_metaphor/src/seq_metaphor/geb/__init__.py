"""The tagger of Mao, Lin and Guerin (2021): channels, convolutions and a BiLSTM."""
