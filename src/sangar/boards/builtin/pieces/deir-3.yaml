title: Broad deir, fringed with scrub
seed: 3
ground: desert
deirs: Q5 Q4 Q6 P3 P4 P5 R4 R5 R6 O4 O5 S5 S6
scrub: T5 T6
