; "conclusion"
(set-logic ALL)
(declare-const ?a Int)
(declare-const ?b Int)
(declare-fun $binary.xor (Int Int) Int)
(assert (= ($binary.xor ?a ?b) (ite (or (< ?a 0) (< ?b 0) (and (= ?a 0) (= ?b 0))) 0 (+ (mod (+ ?a ?b) 2) (* 2 ($binary.xor (div ?a 2) (div ?b 2)))))))
(assert (= ($binary.xor (div ?a 2) (div ?b 2)) (ite (or (< (div ?a 2) 0) (< (div ?b 2) 0) (and (= (div ?a 2) 0) (= (div ?b 2) 0))) 0 (+ (mod (+ (div ?a 2) (div ?b 2)) 2) (* 2 ($binary.xor (div (div ?a 2) 2) (div (div ?b 2) 2)))))))
(assert (not (=> (and (<= 0 ?a) (<= 0 ?b)) (= ($binary.xor ?a ?b) (+ (mod (+ ?a ?b) 2) (* 2 ($binary.xor (div ?a 2) (div ?b 2))))))))
(check-sat)
