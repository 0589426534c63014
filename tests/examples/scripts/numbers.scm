(define (show x) (display x) (newline))

(show (list (+) (+ 1 2 3) (- 5) (- 10 1 2) (*) (* 2 -3 4))) ; prints: (0 6 -5 7 1 -24)
(show (list (quotient -7 2) (remainder -7 2) +5))           ; prints: (-3 -1 5)
(show (list (= 1 1) (< 1 1) (> 2 1) (<= 1 1) (>= 0 1)))     ; prints: (#t #f #t #t #f)
(show (+ 4611686018427387902 1))                            ; prints: 4611686018427387903
(show (* -2147483648 2147483648))                           ; prints: -4611686018427387904

(define (factorial n)
  (if (= n 0) 1 (* n (factorial (- n 1))))) ; fails: integer overflow
(show (factorial 20))                       ; prints: 2432902008176640000
(show (factorial 21))
