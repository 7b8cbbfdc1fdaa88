; "conclusion"
(set-logic ALL)
(declare-const ?a Int)
(declare-const ?b Int)
(declare-fun $binary.xor (Int Int) Int)
(assert (=> (and (<= 0 ?a) (<= 0 ?b)) (= ($binary.xor ?a ?b) (+ (mod (+ ?a ?b) 2) (* 2 ($binary.xor (div ?a 2) (div ?b 2)))))))
(assert (not (=> (and (<= 0 ?a) (<= 0 ?b)) (and (= (mod ($binary.xor ?a ?b) 2) (mod (+ ?a ?b) 2)) (= (div ($binary.xor ?a ?b) 2) ($binary.xor (div ?a 2) (div ?b 2)))))))
(check-sat)
